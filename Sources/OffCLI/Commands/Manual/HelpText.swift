/// Generates the output of `--help`.
struct HelpText {
    static let tagline = "cut down on social media, and see whether it does you good"
    private static let maximumLineWidth = 80

    let commands: [Command]

    func text(for command: Command?) -> String {
        (command.map(sections) ?? overview).filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    private var overview: [String] {
        [
            "Off: \(Self.tagline).",
            "Usage: off [COMMAND] [options]",
            formatSection("Commands", commands.filter { $0.action != nil }.map { ($0.name, $0.summary) }),
            formatSection("Options of every command", Option.global.map { ($0.synopsis, $0.helpWithChoices) }),
            "'off' alone opens the app. 'off COMMAND --help' says more about a command.",
        ]
    }

    private func sections(of command: Command) -> [String] {
        let paragraphs = command.details.split(separator: "\n\n").map { wrapped(String($0), indent: 0) }
        let examples = command.examples.map { "\n  off \($0)" }.joined()
        return ["\(command.summary).", "Usage: \(command.synopsis)"] + paragraphs + [
            formatSection("Commands", commands.children(of: command.nameComponents).map { ($0.name, $0.summary) }),
            formatSection(
                "Options", (command.options + [.dataDirectory, .json]).map { ($0.synopsis, $0.helpWithChoices) }),
            examples.isEmpty ? "" : "Examples:\(examples)",
        ]
    }

    private func formatSection(_ title: String, _ rows: [(term: String, description: String)]) -> String {
        guard let termWidth = rows.map(\.term.count).max() else { return "" }
        let lines = rows.map { "  \($0.term.padded(to: termWidth))  \(wrapped($0.description, indent: termWidth + 4))" }
        return (["\(title):"] + lines).joined(separator: "\n")
    }

    private func wrapped(_ text: String, indent: Int) -> String {
        var lines: [String] = []
        for word in text.split(whereSeparator: \.isWhitespace) {
            if let last = lines.last, indent + last.count + word.count < Self.maximumLineWidth {
                lines[lines.count - 1] += " \(word)"
            } else {
                lines.append(String(word))
            }
        }
        return lines.joined(separator: "\n" + String(repeating: " ", count: indent))
    }
}
