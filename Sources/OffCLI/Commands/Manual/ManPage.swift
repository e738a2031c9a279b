import Foundation
import OffFoundation

/// Generates the off(1) man page in roff format.
struct ManPage {
    let commands: [Command]

    var text: String {
        let parts: [[String]] = [
            [".TH OFF 1 \"\" \"Off \(BuildConfiguration.version)\" \"User Commands\""],
            [".SH NAME", "off \\- \(HelpText.tagline)"],
            [".SH SYNOPSIS", ".B off", "[\\fICOMMAND\\fR] [\\fIoptions\\fR]"],
            [".SH DESCRIPTION", escaped(Self.description)],
            [".SH OPTIONS"], Option.global.flatMap { formatEntry($0.synopsis, $0.helpWithChoices) },
            [".SH COMMANDS"], commands.filter { $0.action != nil }.flatMap(formatSection),
            [".SH ENVIRONMENT"], Self.environment.flatMap(formatEntry),
            [".SH \"EXIT STATUS\""], Self.statuses.flatMap(formatEntry),
        ]
        return parts.joined().joined(separator: "\n")
    }

    private func formatSection(for command: Command) -> [String] {
        let paragraphs = command.details.split(separator: "\n\n").flatMap { [".PP", escaped(String($0))] }
        let options = command.options.flatMap { formatEntry($0.synopsis, $0.helpWithChoices) }
        let examples = command.examples.map { escaped("off \($0)") }
        let exampleBlock = examples.isEmpty ? [] : [".PP", ".RS", ".EX"] + examples + [".EE", ".RE"]
        return [".SS \"\(escaped(command.synopsis))\"", escaped("\(command.summary).")] + paragraphs + options
            + exampleBlock
    }

    private func formatEntry(_ term: String, _ definition: String) -> [String] {
        [".TP", "\\fB\(escaped(term))\\fR", escaped(definition)]
    }

    /// Escapes `text` for roff. The leading `\&` prevents an initial period or quote from being parsed as a request.
    private func escaped(_ text: String) -> String {
        let line = text.unicodeScalars.map { scalar -> String in
            switch scalar {
            case "\\": "\\e"
            case "-": "\\-"
            case "'": "\\(aq"
            case "\"": "\\(dq"
            case "\n": " "
            default: scalar.isASCII ? String(scalar) : String(format: "\\[u%04X]", scalar.value)
            }
        }
        return "\\&" + line.joined()
    }

    private static let description = """
        Off keeps a plan for when social apps are allowed, a daily check-in, and the evidence on whether the plan helps. \
        With no command it serves the app on this computer and opens it in the browser.
        """

    private static let environment = [
        ("OFF_DATA_DIR", "The data folder. By default $XDG_DATA_HOME/off, or on macOS in Application Support."),
        ("TZ", "The time zone, unless Settings names one."),
        ("NO_COLOR", "Turns colour off."),
        ("BROWSER", "The program that opens the app."),
    ]

    private static let statuses = [("0", "Success."), ("1", "Refused or failed."), ("2", "A wrong call.")]
}
