/// The definition of a `--name` command-line option.
struct Option: Sendable {
    /// The kind of an option's value, used for validation and shell completion.
    enum Value: Sendable, Equatable {
        case text
        case file
        case directory
        case oneOf([String])

        static func cases<Choice: CaseIterable & RawRepresentable<String>>(of _: Choice.Type) -> Value {
            .oneOf(Choice.allCases.map(\.rawValue))
        }
    }

    let name: String
    /// The value's name in help text, such as `DAY`, or `nil` for a flag.
    let placeholder: String?
    let value: Value
    let isRepeatable: Bool
    let help: String
    /// Whether the value `-` reads standard input, which, unlike arguments, is hidden from other accounts.
    private(set) var acceptsStandardInput = false

    /// Creates a flag, which takes no value.
    init(_ name: String, help: String) {
        (self.name, placeholder, value, isRepeatable, self.help) = (name, nil, .text, false, help)
    }

    init(_ name: String, _ placeholder: String, _ value: Value = .text, isRepeatable: Bool = false, help: String) {
        self.name = name
        self.placeholder = placeholder
        self.value = value
        self.isRepeatable = isRepeatable
        self.help = help
    }

    /// Returns an option for private text, whose value can be read from standard input.
    static func personal(_ name: String, help: String) -> Option {
        var option = Option(name, "TEXT", help: "\(help); - reads it from standard input")
        option.acceptsStandardInput = true
        return option
    }

    var longName: String { "--\(name)" }
    var synopsis: String { placeholder.map { "\(longName) \($0)" } ?? longName }

    /// The `help` text, followed by the allowed values if `value` is `.oneOf`.
    var helpWithChoices: String {
        guard case .oneOf(let choices) = value else { return help }
        return "\(help): \(choices.joined(separator: ", "))"
    }
}

extension Option {
    static let dataDirectory = Option(
        "data-dir", "DIR", .directory, help: "Use the data in this folder (or set OFF_DATA_DIR)")
    static let json = Option("json", help: "Answer in JSON")
    static let help = Option("help", help: "Show how to call a command")
    static let version = Option("version", help: "Show the version")

    /// The options that every command accepts.
    static let global = [dataDirectory, json, help, version]
}
