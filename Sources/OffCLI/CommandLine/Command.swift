/// A command definition, from which the parser, `--help`, the man page and the shell completions are derived.
struct Command: Sendable {
    /// The command name, or the parent and subcommand names separated by a space, such as `plan set`.
    let name: String
    /// A one-line description without a trailing period.
    let summary: String
    /// The long description, as paragraphs separated by blank lines.
    var details = ""
    var operands: [Operand] = []
    var options: [Option] = []
    /// Example invocations, without the leading `off`.
    var examples: [String] = []
    /// The command's implementation, or `nil` for a command such as `service` that only groups subcommands.
    var action: (@MainActor @Sendable (Invocation) async throws -> Void)?

    var nameComponents: [String] { name.split(separator: " ").map(String.init) }

    var synopsis: String {
        let operandNames = action == nil ? ["COMMAND"] : operands.map { $0.isRequired ? $0.name : "[\($0.name)]" }
        return (["off", name] + (options.isEmpty ? [] : ["[options]"]) + operandNames).joined(separator: " ")
    }
}

/// A positional argument of a command.
struct Operand: Sendable {
    let name: String
    let value: Option.Value
    let isRequired: Bool
    /// Whether the operand consumes all remaining arguments.
    let isRepeatable: Bool

    init(_ name: String, _ value: Option.Value = .text, isRequired: Bool = true, isRepeatable: Bool = false) {
        self.name = name
        self.value = value
        self.isRequired = isRequired
        self.isRepeatable = isRepeatable
    }
}

extension [Command] {
    /// Returns the direct subcommands of the command named by `nameComponents`.
    func children(of nameComponents: [String]) -> [Command] {
        filter { $0.nameComponents.dropLast().elementsEqual(nameComponents) }
    }
}
