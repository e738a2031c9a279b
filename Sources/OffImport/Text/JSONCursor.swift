import Foundation
import OffFoundation

/// Traverses a JSON file of any size in constant memory, which Foundation's decoders cannot do.
///
/// Each call consumes one value. A value of an unexpected type, or one that a closure does not read, is skipped.
final class JSONCursor {
    private let parser: JSONParser
    private let rowQuota = Quota(ImportLimit.rows, "rows")
    private var startedValueCount = 0

    private init(_ parser: JSONParser) { self.parser = parser }

    /// Passes the root value to `body`, and checks that no data follows it.
    static func read(_ url: URL, progress: @escaping (Double) throws -> Void, body: (JSONCursor) throws -> Void) throws
    {
        let json = JSONCursor(try JSONParser(InputFile(url), isLenient: true, progress: progress))
        try json.consumeValue { try body(json) }
        _ = try json.parser.peek()
    }

    func isAtList() throws -> Bool { try parser.peek()?.kind == .list }

    /// Calls `body` with each key of an object.
    func forEachField(_ body: (String) throws -> Void) throws {
        guard try enterContainer(.object) else { return }
        while let key = try parser.next().text { try consumeValue { try body(key) } }
    }

    /// Calls `body` with the index of each element of an array.
    func forEachElement(_ body: (Int) throws -> Void) throws {
        guard try enterContainer(.list) else { return }
        var index = 0
        while try parser.peek()?.kind != .close {
            try rowQuota.consume()
            try consumeValue { try body(index) }
            index += 1
        }
        _ = try parser.next()
    }

    /// Returns a string, or the source text of a number or Boolean. Returns `nil` for any other value.
    func readText() throws -> String? {
        startedValueCount += 1
        return try parser.finish(parser.next()).text
    }

    func readNumber() throws -> Double? { try readText().flatMap { Double($0) ?? Double($0.trimmed) } }

    func readInteger() throws -> Int? { try readNumber().flatMap { Int(exactly: $0) } }

    private func consumeValue(_ body: () throws -> Void) throws {
        let previousCount = startedValueCount
        try body()
        if startedValueCount == previousCount { _ = try readText() }
    }

    private func enterContainer(_ kind: JSONParser.Token.Kind) throws -> Bool {
        startedValueCount += 1
        let first = try parser.next()
        if first.kind != kind { try parser.finish(first) }
        return first.kind == kind
    }
}
