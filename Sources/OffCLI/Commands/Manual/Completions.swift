import Foundation

/// Generates shell completion scripts from the command definitions.
struct Completions {
    enum Shell: String, CaseIterable {
        case bash = "bash"
        case zsh = "zsh"
        case fish = "fish"
    }

    let commands: [Command]

    /// Inlining this function crashes the Swift 6.3.1 optimizer.
    @inline(never)
    func script(for shell: Shell) -> String {
        switch shell {
        case .bash: bash
        case .zsh: zsh
        case .fish: fish
        }
    }

    /// The subcommands, options and operand that can follow each command, starting with the root command.
    private var contexts: [(name: String, children: [Command], options: [Option], operand: Option.Value?)] {
        let root = (name: "", children: commands.children(of: []), options: Option.global, operand: Option.Value?.none)
        return [root]
            + commands.map {
                (
                    $0.name, commands.children(of: $0.nameComponents), $0.options + Option.global,
                    $0.operands.first?.value
                )
            }
    }

    private var names: [String] { commands.map { "' \($0.name)'" } }

    private func makeCaseLabel(_ name: String) -> String { name.isEmpty ? "" : " \(name)" }

    private var bash: String {
        func makeCompgenAction(_ value: Option.Value?) -> String {
            switch value {
            case .file: "compopt -o filenames 2>/dev/null; compgen=(-f)"
            case .directory: "compopt -o filenames 2>/dev/null; compgen=(-d)"
            case .oneOf(let choices): "compgen=(-W '\(choices.joined(separator: " "))')"
            case .text, nil: "return"
            }
        }
        let cases = contexts.flatMap { context -> [String] in
            let caseLabel = makeCaseLabel(context.name)
            let children = context.children.compactMap(\.nameComponents.last)
            let options = Option.Value.oneOf(context.options.map(\.longName))
            let defaultValue = context.operand ?? (children.isEmpty ? options : .oneOf(children))
            let values = context.options.filter { $0.placeholder != nil }
                .map { "'\(caseLabel):\($0.longName):'*) \(makeCompgenAction($0.value)) ;;" }
            return values + [
                "'\(caseLabel):'*:-*) \(makeCompgenAction(options)) ;;",
                "'\(caseLabel):'*) \(makeCompgenAction(defaultValue)) ;;",
            ]
        }
        return """
            # shellcheck shell=bash
            _off() {
                local command='' word compgen
                for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                    case "$command $word" in \(names.joined(separator: " | "))) command="$command $word" ;; esac
                done
                case "$command:${COMP_WORDS[COMP_CWORD - 1]}:${COMP_WORDS[COMP_CWORD]}" in
                \(cases.joined(separator: "\n    "))
                esac
                COMPREPLY=()
                while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen "${compgen[@]}" -- "${COMP_WORDS[COMP_CWORD]}")
            }
            complete -F _off off
            """
    }

    private var zsh: String {
        func quoted(_ text: String) -> String { "'\(text.replacingOccurrences(of: "'", with: "'\\''"))'" }
        func escape(_ text: String) -> String { text.map { "[]:\\".contains($0) ? "\\\($0)" : "\($0)" }.joined() }
        func action(_ value: Option.Value) -> String {
            switch value {
            case .file: "_files"
            case .directory: "_files -/"
            case .oneOf(let choices): "(\(choices.joined(separator: " ")))"
            case .text: " "
            }
        }
        let cases = contexts.map { context -> String in
            var specifications = context.options.map { option in
                let value = option.placeholder.map { ":\(escape($0)):\(action(option.value))" } ?? ""
                return "\(option.isRepeatable ? "*" : "")\(option.longName)[\(escape(option.help))]\(value)"
            }
            let children = context.children.map { "\($0.nameComponents.last ?? "")\\:\"\(escape($0.summary))\"" }
            if !children.isEmpty {
                specifications.append("1:command:((\(children.joined(separator: " "))))")
            } else if let operand = context.operand {
                specifications.append("1:value:\(action(operand))")
            }
            return
                "'\(makeCaseLabel(context.name))') _arguments \(specifications.map(quoted).joined(separator: " ")) ;;"
        }
        return """
            #compdef off
            local command='' index=2
            while (( index < CURRENT )); do
                case "$command $words[index]" in
                \(names.joined(separator: " | "))) command="$command $words[index]"; words[index]=(); (( CURRENT-- )) ;;
                *) (( index++ )) ;;
                esac
            done
            case "$command" in
            \(cases.joined(separator: "\n"))
            esac
            """
    }

    private var fish: String {
        func quoted(_ text: String) -> String { "'\(text.map { "'\\".contains($0) ? "\\\($0)" : "\($0)" }.joined())'" }
        func makeCompletionArguments(_ value: Option.Value) -> String {
            switch value {
            case .file: " -F"
            case .directory: " -a '(__fish_complete_directories)'"
            case .oneOf(let choices): " -a '\(choices.joined(separator: " "))'"
            case .text: ""
            }
        }
        let rules = contexts.flatMap { context -> [String] in
            let start = "complete -c off -n \"__off_at '\(makeCaseLabel(context.name))'\""
            let children = context.children.map {
                "\(start) -a \($0.nameComponents.last ?? "") -d \(quoted($0.summary))"
            }
            let options = context.options.map { option in
                let value =
                    option.placeholder == nil
                    ? "" : "\(option.value == .file ? " -r" : " -x")\(makeCompletionArguments(option.value))"
                return "\(start) -l \(option.name)\(value) -d \(quoted(option.help))"
            }
            return children + options + (context.operand.map { ["\(start)\(makeCompletionArguments($0))"] } ?? [])
        }
        return """
            function __off_at
                set -l command ''
                for word in (commandline -opc)[2..]
                    contains -- "$command $word" \(names.joined(separator: " ")); and set command "$command $word"
                end
                test "$command" = "$argv[1]"
            end
            complete -c off -f
            \(rules.joined(separator: "\n"))
            """
    }
}
