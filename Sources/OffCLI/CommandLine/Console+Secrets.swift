import Foundation
import OffFoundation

extension Console {
    /// Prompts with `name` and reads a line from the terminal with echo disabled.
    func promptForSecret(_ name: String) throws -> String {
        try getpass("\(name): ").map { try Data(bytes: $0, count: strlen($0)).decodeText(source: "The input") } ?? ""
    }

    /// Reads a line from standard input. Unlike `readLine`, it throws for invalid UTF-8 instead of replacing it.
    func readInputLine() throws -> String {
        let bytes = AnyIterator { UInt8(exactly: getchar()) }.prefix { $0 != UInt8(ascii: "\n") }
        let line = try Data(bytes).decodeText(source: "Standard input")
        return line.hasSuffix("\r") ? String(line.dropLast()) : line
    }
}
