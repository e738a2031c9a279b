import Foundation
import OffFoundation

/// Writes command output as human-readable text or, with `--json`, as one JSON value.
struct Console: Sendable {
    enum Style: Int {
        case plain = 0
        case bold = 1
        case dim = 2
        case red = 31
        case green = 32
        case yellow = 33

        fileprivate var escapeSequence: String { "\(Console.escapePlaceholder)\(rawValue)m" }
    }

    /// Replaces a style's escape prefix until printing. It is random, so user-supplied text cannot contain it.
    private static let escapePlaceholder = UUID().uuidString

    let outputsJSON: Bool
    private let isTerminal = isatty(STDOUT_FILENO) == 1
    private let usesColor: Bool

    init(outputsJSON: Bool) {
        let environment = ProcessInfo.processInfo.environment
        self.outputsJSON = outputsJSON
        usesColor = isTerminal && environment["NO_COLOR", default: ""].isEmpty && environment["TERM"] != "dumb"
    }

    /// Prints `value` as JSON if `outputsJSON` is set, and `text` otherwise. JSON is pretty-printed only on a terminal.
    func report(_ value: some Encodable, text: () -> String) throws {
        guard outputsJSON else { return try print(text()) }
        let json = String(decoding: try JSONEncoder.off(pretty: isTerminal).encode(value), as: UTF8.self)
        try Output().send(Data("\(json.escapingControlCharacters)\n".utf8))
    }

    func report(_ error: any Error) {
        let failure = Failure(error)
        warn(failure.message)
        if outputsJSON { try? report(["error": failure]) { "" } }
    }

    /// Prints `text` and a newline. All control sequences except those of `Style` are masked.
    func print(_ text: String) throws {
        try Output().send(Data("\(sanitize(text))\n".utf8))
    }

    /// Prints a line to standard error.
    func warn(_ text: String) {
        try? FileHandle.standardError.write(contentsOf: Data("off: \(sanitize(text))\n".utf8))
    }

    /// Writes a whole file to standard output.
    func write(_ data: Data) throws {
        let output = Output()
        try output.write(data)
        try output.finish()
    }

    func styled(_ text: String, _ style: Style) -> String {
        usesColor ? style.escapeSequence + text + Style.plain.escapeSequence : text
    }

    /// Formats `rows` as aligned label and value columns, one line per row.
    func formatTable(_ rows: [(label: String, value: String)]) -> String {
        let width = rows.map(\.label.count).max() ?? 0
        return rows.map { "\(styled($0.label.singleLine.padded(to: width), .dim))  \($0.value.singleLine)" }.joined(
            separator: "\n")
    }

    private func sanitize(_ text: String) -> String {
        text.maskingControlCharacters.replacing(Self.escapePlaceholder, with: "\u{1B}[")
    }
}

extension String {
    func padded(to width: Int) -> String {
        self + String(repeating: " ", count: Swift.max(0, width - count))
    }
}
