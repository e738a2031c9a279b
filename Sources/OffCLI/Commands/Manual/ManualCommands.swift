extension Command {
    static let manual = Command(name: "manual", summary: "Print the man page", examples: ["manual | man -l -"]) {
        invocation in
        let page = ManPage(commands: Command.all).text
        try invocation.console.report(["manual": page]) { page }
    }

    static let completions = Command(
        name: "completions", summary: "Print the completion script for bash, zsh or fish",
        operands: [Operand("SHELL", .cases(of: Completions.Shell.self))]
    ) { invocation in
        let script = Completions(commands: Command.all).script(
            for: Completions.Shell(rawValue: invocation.operands[0]) ?? .bash)
        try invocation.console.report(["script": script]) { script }
    }
}
