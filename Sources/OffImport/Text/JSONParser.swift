import CYAJL
import Foundation
import OffFoundation
import OffTransfer

/// A pull parser on top of yajl. yajl pushes the tokens of one chunk into a queue, from which `next()` removes them.
final class JSONParser {
    struct Token {
        enum Kind {
            case object, list, close, key, scalar
        }

        let kind: Kind
        /// The text of a key or a string, or the source text of a number or Boolean.
        let text: String?
        /// The number of enclosing arrays and objects.
        let depth: Int
        /// The file offset immediately after the token.
        let end: Int
    }

    private static let chunkSize = 64 * 1024

    private let file: InputFile
    private let progress: (Double) throws -> Void
    private var handle: yajl_handle?
    /// yajl rereads this table for each token, so removing callbacks skips values without calling into Swift.
    private let callbacks = UnsafeMutablePointer<yajl_callbacks>.allocate(capacity: 1)
    private let isLenient: Bool
    private let maximumDepth: Int
    /// The effective depth limit, which is below `maximumDepth` while a value is skipped.
    private var currentMaximumDepth: Int
    private var openContainers: [Token.Kind] = []
    private var queue: [Token] = []
    private var (queueIndex, offset, largestBuffer, isAtEnd) = (0, 0, 0, false)
    /// An error that is thrown after the preceding tokens have been consumed.
    private var parseError: ImportError?

    /// - Parameters:
    ///   - maximumDepth: Deeper tokens are validated but not returned.
    ///   - isLenient: Whether to treat control characters, such as a tab in a title, as spaces.
    init(
        _ file: InputFile, maximumDepth: Int = .max, isLenient: Bool = false,
        progress: @escaping (Double) throws -> Void
    ) throws {
        self.isLenient = isLenient
        try ImportLimit.json.check(file.size)
        (self.file, self.progress, self.maximumDepth, currentMaximumDepth) = (
            file, progress, maximumDepth, maximumDepth
        )
        callbacks.initialize(to: yajl_callbacks())
        offset = try file.readBytes(in: 0..<3) == Data([0xEF, 0xBB, 0xBF]) ? 3 : 0
        resetParser()
    }

    deinit {
        if let handle { yajl_free(handle) }
        callbacks.deallocate()
    }

    /// Returns the next token without consuming it, or `nil` at the end of a valid file.
    func peek() throws -> Token? {
        while queueIndex == queue.count {
            if let parseError { throw parseError }
            guard !isAtEnd else { return nil }
            try parseChunk()
        }
        return queue[queueIndex]
    }

    func next() throws -> Token {
        guard let token = try peek() else { throw ImportError.truncated }
        queueIndex += 1
        return token
    }

    /// Skips the value that starts with `first`, and returns its last token.
    @discardableResult
    func finish(_ first: Token) throws -> Token {
        guard first.kind == .object || first.kind == .list else { return first }
        while true {
            if queueIndex == queue.count {
                currentMaximumDepth = min(currentMaximumDepth, first.depth)
                installCallbacks()
            }
            let token = try next()
            if token.depth == first.depth { return token }
        }
    }

    private func parseChunk() throws {
        try progress(Double(offset) / Double(max(file.size, 1)))
        queue.removeAll(keepingCapacity: true)
        queueIndex = 0
        // yajl buffers an incomplete string and rescans it for each chunk, so its size is limited.
        try ImportLimit.jsonValue.check(largestBuffer / 2)
        var chunk = try file.readBytes(in: offset..<offset + max(Self.chunkSize, largestBuffer / 16))
        guard !chunk.isEmpty else {
            isAtEnd = true
            if yajl_complete_parse(handle) != yajl_status_ok { parseError = .truncated }
            return
        }
        if isLenient { chunk.withUnsafeMutableBytes { blank_controls($0.baseAddress, $0.count) } }
        try chunk.withUnsafeBytes { bytes in
            var remainder = bytes.bindMemory(to: UInt8.self)
            while yajl_parse(handle, remainder.baseAddress, remainder.count) != yajl_status_ok {
                guard parseError == nil else { return }
                let last = max(0, yajl_get_bytes_consumed(handle) - 1)
                offset += last
                guard isAfterTrailingComma(remainder[last]) else {
                    parseError = try makeSyntaxError()
                    return
                }
                resetParser()
                remainder = UnsafeBufferPointer(rebasing: remainder[last...])
            }
            offset += remainder.count
        }
    }

    /// Creates a yajl handle that is positioned inside `openContainers`.
    private func resetParser() {
        if let handle { yajl_free(handle) }
        let context = Unmanaged.passUnretained(self).toOpaque()
        var allocators = yajl_alloc_funcs(
            malloc: { _, size in malloc(size) },
            realloc: { context, buffer, size in
                getParser(context).largestBuffer = max(getParser(context).largestBuffer, size)
                return realloc(buffer, size)
            },
            free: { _, buffer in free(buffer) }, ctx: context)
        callbacks.pointee = yajl_callbacks()
        handle = yajl_alloc(callbacks, &allocators, context)
        // `ArchiveEntry.convertToUTF8` has validated the encoding.
        yajl_enable(handle, yajl_dont_validate_strings)
        let prefix = openContainers.enumerated().map {
            $1 == .list ? "[" : $0 == openContainers.count - 1 ? "{" : "{\"\":"
        }.joined()
        yajl_parse(handle, prefix, prefix.utf8.count)
        installCallbacks()
    }
}

// MARK: Callbacks

private func getParser(_ context: UnsafeMutableRawPointer?) -> JSONParser {
    unsafeBitCast(context, to: Unmanaged<JSONParser>.self).takeUnretainedValue()
}

/// Decodes at most 65,536 bytes, which exceeds the length of any field that is imported.
private func decodeString(_ bytes: UnsafeRawPointer?, _ count: Int) -> String {
    String(decoding: UnsafeRawBufferPointer(start: bytes, count: min(count, 65_536)), as: UTF8.self)
}

extension JSONParser {
    private func installCallbacks() {
        var table = yajl_callbacks()
        table.yajl_start_map = { getParser($0).enterContainer(.object) }
        table.yajl_start_array = { getParser($0).enterContainer(.list) }
        table.yajl_end_map = { getParser($0).leaveContainer() }
        table.yajl_end_array = { getParser($0).leaveContainer() }
        if openContainers.count <= currentMaximumDepth {
            table.yajl_map_key = { getParser($0).add(.key, decodeString($1, $2)) }
            table.yajl_string = { getParser($0).add(.scalar, decodeString($1, $2)) }
            table.yajl_number = { getParser($0).add(.scalar, decodeString($1, $2)) }
            table.yajl_boolean = { getParser($0).add(.scalar, $1 == 0 ? "false" : "true") }
            table.yajl_null = { getParser($0).add(.scalar, nil) }
        }
        callbacks.pointee = table
    }

    /// Enqueues a token. Like the other callbacks, it returns 1 to continue parsing.
    @discardableResult
    private func add(_ kind: Token.Kind, _ text: String?) -> Int32 {
        queue.append(
            Token(kind: kind, text: text, depth: openContainers.count, end: offset + yajl_get_bytes_consumed(handle)))
        return 1
    }

    private func enterContainer(_ kind: Token.Kind) -> Int32 {
        guard openContainers.count < ImportLimit.jsonDepth else {
            parseError = .nestedTooDeep(kind: "JSON", limit: ImportLimit.jsonDepth)
            return 0
        }
        if openContainers.count <= currentMaximumDepth { add(kind, nil) }
        openContainers.append(kind)
        if openContainers.count - 1 == currentMaximumDepth { installCallbacks() }
        return 1
    }

    private func leaveContainer() -> Int32 {
        openContainers.removeLast()
        if openContainers.count <= currentMaximumDepth { add(.close, nil) }
        if openContainers.count == currentMaximumDepth {
            currentMaximumDepth = maximumDepth
            installCallbacks()
        }
        return 1
    }
}

// MARK: Faults

extension JSONParser {
    private var errorMessage: String {
        guard let message = yajl_get_error(handle, 0, nil, 0) else { return "" }
        defer { yajl_free_error(handle, message) }
        return String(cString: message)
    }

    /// A trailing comma is accepted, because manually deleting the last row leaves one.
    private func isAfterTrailingComma(_ rejectedByte: UInt8) -> Bool {
        openContainers.last == .list
            ? rejectedByte == UInt8(ascii: "]") && errorMessage.contains("unallowed token")
            : rejectedByte == UInt8(ascii: "}") && errorMessage.contains("invalid object key")
    }

    private func makeSyntaxError() throws -> ImportError {
        let nextBytes = try file.readBytes(in: offset..<offset + 8)
        let reason =
            if errorMessage.contains("comment") {
                "JSON has no comments, and there is one"
            } else if nextBytes.first == UInt8(ascii: "`") {
                "there is a Markdown fence"
            } else if let word = ["NaN", "Infinity"].first(where: { nextBytes.starts(with: $0.utf8) }) {
                "\(word) is used as a number"
            } else {
                String(errorMessage.drop { $0 != ":" }.dropFirst()).trimmed.trimmingCharacters(in: ["."])
            }
        var line = 1
        for first in stride(from: 0, to: offset, by: InputFile.chunkSize) {
            let bytes = try file.readBytes(in: first..<min(offset, first + InputFile.chunkSize))
            line += bytes.withUnsafeBytes { $0.count { $0 == UInt8(ascii: "\n") } }
        }
        return .invalidJSON(reason: "\(reason) on line \(line)")
    }
}
