import Foundation
import OffFoundation

/// Parses command-line arguments against the command definitions.
struct InvocationParser {
    enum Action {
        /// Prints the help of the given command, or the general help if it is `nil`.
        case help(Command?)
        case version
        case run(Invocation)
    }

    private static let maximumInputBytes = 1_000_000

    let commands: [Command]
    let console: Console

    /// Parses `arguments`. If they name no command, the first element of `commands` is used.
    func parse(_ arguments: [String]) throws -> Action {
        var remaining = arguments.first == "help" ? arguments.dropFirst() + [Option.help.longName] : arguments
        let namedCommand = try extractCommand(from: &remaining)
        let optionArguments = remaining.prefix { $0 != "--" }
        if optionArguments.contains(Option.help.longName) || optionArguments.contains("-h") {
            return .help(namedCommand)
        }
        if optionArguments.contains(Option.version.longName) { return .version }

        guard let command = namedCommand ?? commands.first else { return .help(nil) }
        guard command.action != nil else {
            let names = commands.children(of: command.nameComponents).compactMap(\.nameComponents.last).joined(
                separator: ", ")
            throw ArgumentError("'off \(command.name)' needs one of: \(names).")
        }
        return .run(try parseInvocation(of: command, with: remaining[...]))
    }

    /// Removes the command name from `arguments`, skipping global options, and returns the matching command.
    private func extractCommand(from arguments: inout [String]) throws(ArgumentError) -> Command? {
        var matchedCommand: Command?
        var index = 0
        while index < arguments.count {
            let argument = arguments[index]
            if let option = Option.global.first(where: {
                argument == $0.longName || argument.hasPrefix("\($0.longName)=")
            }) {
                index += argument == option.longName && option.placeholder != nil ? 2 : 1
                continue
            }
            let children = commands.children(of: matchedCommand?.nameComponents ?? [])
            if let child = children.first(where: { $0.nameComponents.last == argument }) {
                matchedCommand = child
                arguments.remove(at: index)
            } else if argument.hasPrefix("-") || children.isEmpty || matchedCommand?.operands.isEmpty == false {
                break
            } else {
                let usageHint = matchedCommand == nil ? "'off --help' lists the commands." : nil
                throw ArgumentError(
                    unknown: "command", argument, among: children.compactMap(\.nameComponents.last), advice: usageHint)
            }
        }
        return matchedCommand
    }

    private func parseInvocation(of command: Command, with arguments: ArraySlice<String>) throws -> Invocation {
        let options = command.options + Option.global
        let usageHint = "'off \(command.name) --help' shows how to call it."
        var remaining = arguments
        var values: [String: [String]] = [:]
        var operands: [String] = []
        while let argument = remaining.popFirst() {
            if argument == "--" {
                operands += remaining
                break
            }
            guard argument.hasPrefix("-"), argument != "-" else {
                operands.append(argument)
                continue
            }
            let nameAndValue = argument.unicodeScalars.split(
                separator: "=", maxSplits: 1, omittingEmptySubsequences: false
            )
            .map(String.init)
            guard let option = options.first(where: { $0.longName == nameAndValue[0] }) else {
                throw ArgumentError(
                    unknown: "option", nameAndValue[0], among: options.map(\.longName), advice: usageHint)
            }
            var value = nameAndValue.dropFirst().first
            if option.placeholder == nil {
                guard value == nil else { throw ArgumentError("\(option.longName) takes no value.") }
            } else {
                if value == nil, !options.contains(where: { $0.longName == remaining.first }) {
                    value = remaining.popFirst()
                }
                guard let value else { throw ArgumentError("\(option.longName) needs a value: \(option.synopsis).") }
                guard option.isRepeatable || values[option.name] == nil else {
                    throw ArgumentError("\(option.longName) was given twice.")
                }
                try validate(value, against: option.value, for: option.longName)
            }
            values[option.name, default: []].append(value ?? "")
        }

        if let extra = operands.dropFirst(command.operands.count).first, command.operands.last?.isRepeatable != true {
            throw ArgumentError("Unexpected '\(extra)'. \(usageHint)")
        }
        if let missing = command.operands.dropFirst(operands.count).first, missing.isRequired {
            throw ArgumentError("\(missing.name) is missing: \(command.synopsis).")
        }
        for (operand, value) in zip(command.operands, operands) {
            try validate(value, against: operand.value, for: operand.name)
        }
        let standardInputOptions = options.filter { $0.acceptsStandardInput && values[$0.name] == ["-"] }
        guard standardInputOptions.count <= 1 else {
            throw ArgumentError("Only one of \(standardInputOptions.map(\.longName).listed()) can read standard input.")
        }
        let parsed = Invocation(command: command, operands: operands, console: console, values: values)
        for option in standardInputOptions {
            values[option.name] = [
                try parsed.decodeText(readStandardInput(for: option), source: "Standard input").trimmed
            ]
        }
        return Invocation(command: command, operands: operands, console: console, values: values)
    }

    private func readStandardInput(for option: Option) throws(ArgumentError) -> Data {
        if isatty(STDIN_FILENO) == 1 { console.warn("Type the \(option.name), then Ctrl-D on a line of its own.") }
        var data = Data()
        var chunk = [UInt8](repeating: 0, count: 4096)
        while case let count = read(STDIN_FILENO, &chunk, 4096), count != 0 {
            guard count > 0 else { throw ArgumentError("Standard input cannot be read: \(Failure.errnoDescription).") }
            data += chunk.prefix(count)
            guard data.count <= Self.maximumInputBytes else {
                throw ArgumentError("\(option.longName) was given more than 1 MB on standard input.")
            }
        }
        return data
    }

    private func validate(_ text: String, against value: Option.Value, for name: String) throws(ArgumentError) {
        switch value {
        case .oneOf(let choices) where !choices.contains(text):
            throw ArgumentError(unknown: "\(name) value", text, among: choices)
        case .file where text.isEmpty, .directory where text.isEmpty:
            throw ArgumentError("\(name) needs a path, and was given an empty one.")
        default:
            break
        }
    }
}
