import CLibXML
import Foundation
import OffFoundation
import OffTransfer

/// Receives parser events in document order. Arguments are valid only during the call.
protocol HTMLListener: AnyObject {
    /// - Parameter depth: The number of ancestors of `element`.
    func open(_ element: HTMLElement, depth: Int) throws
    func close(depth: Int) throws
    /// One text node may be delivered in several calls.
    func read(text: UnsafeBufferPointer<UInt8>)
}

/// A start tag. It compares bytes without copying, because a long history has millions of tags.
struct HTMLElement {
    fileprivate let name: UnsafePointer<UInt8>
    /// A `nil`-terminated array of alternating names and values.
    fileprivate let attributes: UnsafeMutablePointer<UnsafePointer<UInt8>?>?

    func `is`(_ other: StaticString) -> Bool { strcmp(Self.makeCString(name), Self.makeCString(other.utf8Start)) == 0 }

    /// Returns whether the `class` attribute contains `part`.
    func hasClass(_ part: StaticString) -> Bool {
        value(of: "class").flatMap { strstr(Self.makeCString($0), Self.makeCString(part.utf8Start)) } != nil
    }

    var link: String? { value(of: "href").map { String(cString: $0) } }

    private func value(of attribute: StaticString) -> UnsafePointer<UInt8>? {
        guard var pair = attributes else { return nil }
        while let name = pair[0] {
            if strcmp(Self.makeCString(name), Self.makeCString(attribute.utf8Start)) == 0 { return pair[1] }
            pair += 2
        }
        return nil
    }

    private static func makeCString(_ bytes: UnsafePointer<UInt8>) -> UnsafePointer<CChar> {
        UnsafeRawPointer(bytes).assumingMemoryBound(to: CChar.self)
    }
}

/// A constant-memory SAX parser based on libxml2. It builds no tree and makes no network requests.
final class HTMLParser {
    private static let libraryInitialization: Void = xmlInitParser()

    private let file: InputFile
    private let listener: any HTMLListener
    private let progress: (Double) throws -> Void
    private var chunk = Data()
    private var offset = 0
    /// The number of bytes of `chunk` that have been passed to libxml2.
    private var consumedCount = 0
    private var depth = 0
    private var bytesSinceEvent = 0
    /// The first error. Once it is set, the read callback reports end of file.
    private var parseError: (any Error)?

    private init(_ file: InputFile, listener: any HTMLListener, progress: @escaping (Double) throws -> Void) {
        (self.file, self.listener, self.progress) = (file, listener, progress)
    }

    static func read(_ source: SourceFile, to listener: any HTMLListener, in context: ImportContext) throws {
        let file = try InputFile(source.url)
        // HTML does not require `</html>`, but these exports always have it, so its absence indicates truncation.
        let tail = String(decoding: try file.readBytes(in: max(0, file.size - 4096)..<file.size), as: UTF8.self)
        guard !source.entry.headContains("<html") || tail.lowercased().contains("</html>") else {
            throw ImportError.truncated
        }
        try HTMLParser(file, listener: listener, progress: context.advance).run()
    }

    /// Uses the pull API, because the push parser of libxml2 2.9 buffers most of a page until its end.
    private func run() throws {
        Self.libraryInitialization
        guard let context = htmlNewParserCtxt() else { throw ImportError.damagedFile(detail: "out of memory") }
        defer { htmlFreeParserCtxt(context) }
        var handler = htmlSAXHandler()
        handler.startElement = { getParser($0).open($1, attributes: $2) }
        handler.endElement = { context, _ in getParser(context).close() }
        handler.characters = { getParser($0).read($1, count: $2) }
        handler.ignorableWhitespace = handler.characters
        handler.cdataBlock = { context, _, _ in getParser(context).bytesSinceEvent = 0 }
        context.pointee.sax.pointee = handler
        context.pointee._private = Unmanaged.passUnretained(self).toOpaque()
        let options = [HTML_PARSE_NONET, HTML_PARSE_NOERROR, HTML_PARSE_NOWARNING, HTML_PARSE_IGNORE_ENC]
        htmlCtxtReadIO(
            context, { getParser($0).fillBuffer($1, count: Int($2)) }, nil, context, nil, "UTF-8",
            options.reduce(0) { $0 | Int32($1.rawValue) })
        if let parseError { throw parseError }
        guard offset == file.size, consumedCount == chunk.count else {
            throw ImportError.damagedFile(detail: "its HTML cannot be read to the end")
        }
    }

    private func fillBuffer(_ buffer: UnsafeMutablePointer<CChar>?, count: Int) -> Int32 {
        captureError {
            try ImportLimit.htmlTag.check(bytesSinceEvent)
            if consumedCount == chunk.count { try loadChunk() }
        }
        guard parseError == nil, let buffer, case let count = min(count, chunk.count - consumedCount), count > 0 else {
            return 0
        }
        chunk.withUnsafeBytes { _ = memcpy(buffer, $0.baseAddress.unsafelyUnwrapped + consumedCount, count) }
        consumedCount += count
        bytesSinceEvent += count
        return Int32(count)
    }

    private func loadChunk() throws {
        try progress(Double(offset) / Double(max(file.size, 1)))
        let bytes = try file.readBytes(in: offset..<offset + InputFile.chunkSize)
        let hasByteOrderMark = offset == 0 && bytes.starts(with: "\u{FEFF}".utf8)
        offset += bytes.count
        (chunk, consumedCount) = (bytes, hasByteOrderMark ? 3 : 0)
    }

    private func open(_ name: UnsafePointer<UInt8>?, attributes: UnsafeMutablePointer<UnsafePointer<UInt8>?>?) {
        captureError {
            guard depth < ImportLimit.htmlDepth else {
                throw ImportError.nestedTooDeep(kind: "HTML", limit: ImportLimit.htmlDepth)
            }
            if let name { try listener.open(HTMLElement(name: name, attributes: attributes), depth: depth) }
        }
        depth += 1
        bytesSinceEvent = 0
    }

    private func close() {
        depth -= 1
        captureError { try listener.close(depth: depth) }
    }

    private func read(_ text: UnsafePointer<UInt8>?, count: Int32) {
        bytesSinceEvent = 0
        listener.read(text: UnsafeBufferPointer(start: text, count: Int(count)))
    }

    private func captureError(_ step: () throws -> Void) {
        guard parseError == nil else { return }
        do { try step() } catch { parseError = error }
    }
}

private func getParser(_ context: UnsafeMutableRawPointer?) -> HTMLParser {
    let privateData = unsafeBitCast(context, to: htmlParserCtxtPtr.self).pointee._private
    return unsafeBitCast(privateData, to: Unmanaged<HTMLParser>.self).takeUnretainedValue()
}

/// The first 200 bytes of a text run without leading whitespace, which is enough for a heading or a time.
struct TextRun {
    private static let byteLimit = 200

    private(set) var bytes: [UInt8] = []

    var isEmpty: Bool { bytes.isEmpty }
    var text: String { String(decoding: bytes, as: UTF8.self).trimmed }

    mutating func append(_ chunk: UnsafeBufferPointer<UInt8>) {
        let remainder = chunk.drop { bytes.isEmpty && $0 <= UInt8(ascii: " ") }.prefix(Self.byteLimit - bytes.count)
        bytes.append(contentsOf: UnsafeBufferPointer(rebasing: remainder))
    }

    mutating func clear() { bytes.removeAll(keepingCapacity: true) }
}
