import Foundation
import OffCore
import OffTransfer

/// Reads an object of any size in constant memory. yajl finds the byte range of each part, which is passed on verbatim.
package struct StreamingObjectReader: JSONObjectReader {
    private typealias PartHandler = (_ offset: Int, _ json: Data) throws -> Void

    /// Wraps an error from the caller's closure, so that it is rethrown unchanged.
    private struct CallbackError: Error {
        let cause: any Error
    }

    package init() {}

    package func read(
        _ file: URL, keys: Set<String>, part: (_ key: String, _ offset: Int, _ json: Data) throws -> Void
    ) throws {
        let temporaryDirectory = ImportTemporaryDirectory()
        defer { temporaryDirectory.remove() }
        do {
            try readMembers(of: InputFile(prepareUTF8File(file, in: temporaryDirectory)), keys: keys) {
                key, offset, json in
                do { try part(key, offset, json) } catch { throw CallbackError(cause: error) }
            }
        } catch let callbackError as CallbackError {
            throw callbackError.cause
        } catch let error as ImportError {
            throw ExportFileError(error)
        }
    }

    private func prepareUTF8File(_ file: URL, in temporaryDirectory: ImportTemporaryDirectory) throws -> URL {
        let input = try InputFile(file)
        guard input.size <= JSONObjectLimit.fileBytes else { throw ExportFileError.fileTooLarge }
        let entry = ArchiveEntry(path: file.lastPathComponent, head: try input.readBytes(in: 0..<ArchiveEntry.headSize))
        if entry.isBlank, input.size <= ArchiveEntry.headSize { throw ExportFileError.emptyFile }
        guard entry.kind == .json || entry.isBlank else { throw ExportFileError.notABackup }
        return try entry.convertToUTF8(at: file, in: temporaryDirectory)
    }

    private func readMembers(of file: InputFile, keys: Set<String>, part: (String, Int, Data) throws -> Void) throws {
        let parser = try JSONParser(file, maximumDepth: 2) { _ in try Task.checkCancellation() }
        let rootToken = try parser.next()
        guard rootToken.kind == .object else {
            try parser.finish(rootToken)
            throw ExportFileError.notABackup
        }
        var remainingKeys = keys
        while case let name = try parser.next(), let key = name.text {
            let first = try parser.next()
            if remainingKeys.remove(key) == nil {
                try parser.finish(first)
            } else if first.kind == .list {
                try readList(from: first.end, with: parser, in: file, named: key) { try part(key, $0, $1) }
            } else {
                let range = name.end..<(try parser.finish(first).end)
                try JSONObjectLimit.check(range.count, at: key)
                try part(key, 0, Data(file.readBytes(in: range).drop { $0 != UInt8(ascii: ":") }.dropFirst()))
            }
        }
        _ = try parser.peek()
    }

    private func readList(
        from startOffset: Int, with parser: JSONParser, in file: InputFile, named key: String, part: PartHandler
    )
        throws
    {
        var (offset, count, range) = (0, 0, startOffset..<startOffset)
        func flushBatch() throws {
            let bytes = try file.readBytes(in: range)
            let elements = offset == 0 ? bytes : bytes.drop { $0 != UInt8(ascii: ",") }.dropFirst()
            try part(offset, Data("[".utf8) + elements + Data("]".utf8))
            (offset, count, range) = (offset + count, 0, range.upperBound..<range.upperBound)
        }
        while case let first = try parser.next(), first.kind != .close {
            let end = try parser.finish(first).end
            try JSONObjectLimit.check(end - range.upperBound, at: "\(key)[\(offset + count)]")
            (count, range) = (count + 1, range.lowerBound..<end)
            if count == JSONObjectLimit.partElements || range.count >= JSONObjectLimit.partBytes { try flushBatch() }
        }
        if count > 0 || offset == 0 { try flushBatch() }
    }
}

extension ExportFileError {
    fileprivate init(_ error: ImportError) {
        self =
            switch error {
            case .unreadableFile(let path, let reason): .unreadableFile(path: path, reason: reason + ".")
            case .fileTooLarge(let kind, let limit):
                .invalidJSON(reason: "\(kind) can be up to \(limit / 1_000_000) MB")
            case .nestedTooDeep: .nestedTooDeep
            case .truncated: .truncated
            case .text(let error): .text(error)
            case .invalidJSON(let reason): .invalidJSON(reason: reason)
            default: .notABackup
            }
    }
}
