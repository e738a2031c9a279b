import Foundation
import OffFoundation

/// A command with its validated operands and option values, and the console for its output.
struct Invocation: Sendable {
    let command: Command
    /// The positional arguments. The parser guarantees that every required operand is present.
    let operands: [String]
    let console: Console
    /// The option values, keyed by option name.
    let values: [String: [String]]

    func has(_ option: Option) -> Bool { values[option.name] != nil }
    func text(_ option: Option) -> String? { values[option.name]?.first }
    /// Returns all values of the repeatable `option`.
    func texts(_ option: Option) -> [String] { values[option.name] ?? [] }
    func path(_ option: Option) -> URL? { text(option).map { URL(filePath: $0).absoluteURL } }

    /// Splits the value of `option` at commas. An empty value yields an empty array.
    func list(_ option: Option) -> [String]? {
        text(option)?.split(whereSeparator: \.isListSeparator).map { String($0).trimmed }.filter { !$0.isEmpty }
    }

    /// The value of an option that is defined with `.cases(of:)`.
    func choice<Choice: RawRepresentable<String>>(_ option: Option) -> Choice? {
        text(option).flatMap(Choice.init(rawValue:))
    }

    func integer(_ option: Option) throws(ArgumentError) -> Int? {
        try value(option, expecting: "a whole number") { Int($0) }
    }

    /// Parses the value of `option` as a date, `yesterday`, `today` or `tomorrow`.
    func day(_ option: Option, today: Day) throws(ArgumentError) -> Day? {
        let relativeDays = ["yesterday": today - 1, "today": today, "tomorrow": today + 1]
        return try value(option, expecting: Day.expectedText) { relativeDays[$0] ?? Day($0) }
    }

    /// Parses the value of `option` with `read`, or returns `nil` if the option is absent.
    /// - Throws: `ArgumentError` if `read` returns `nil`.
    func value<Value>(_ option: Option, expecting expectedDescription: String, read: (String) -> Value?)
        throws(ArgumentError) -> Value?
    {
        guard let text = text(option) else { return nil }
        guard let value = read(text) else {
            throw ArgumentError("\(option.longName) takes \(expectedDescription), not '\(text)'.")
        }
        return value
    }

    func requireAtMostOne(of options: Option...) throws(ArgumentError) {
        let specifiedNames = options.filter(has).map(\.longName)
        guard specifiedNames.count <= 1 else {
            throw ArgumentError("\(specifiedNames.joined(separator: " and ")) do not go together.")
        }
    }
}
