import Foundation
import OffFoundation
import OffTransfer

/// A file that is prepared for a reader, with enough of its structure to detect its format.
struct SourceFile {
    enum Structure {
        case database(SourceDatabase)
        /// A JSON object, with its top-level keys.
        case object(Set<String>)
        /// A JSON array, with the keys of its first rows.
        case list(Set<String>)
        /// An HTML page, with the `pageMarkers` found in its first megabyte, which extends past the styles.
        case page(Set<String>)
        case text
    }

    private static let keyLimit = 200
    private static let sampleRowCount = 50
    private static let pageMarkers = ["outer-cell", "YouTube", "youtube.com"]

    let url: URL
    let entry: ArchiveEntry
    /// Whether the file was found in an archive or a directory.
    let isFromArchive: Bool
    private(set) var structure = Structure.text

    /// - Parameter isKnown: Returns `true` to stop scanning a large object once its keys identify the format.
    init(
        _ entry: ArchiveEntry, at url: URL, isFromArchive: Bool, temporaryDirectory: ImportTemporaryDirectory,
        isKnown: (SourceFile) -> Bool
    ) throws {
        self.entry = entry
        self.isFromArchive = isFromArchive
        self.url = try entry.convertToUTF8(at: url, in: temporaryDirectory)
        switch entry.kind {
        case .database: structure = .database(try SourceDatabase(copying: url, to: temporaryDirectory))
        case .json: try scanStructure(isKnown: isKnown)
        case .html:
            let input = try InputFile(self.url)
            let head = try input.readBytes(in: 0..<1_000_000)
            structure = .page(Set(Self.pageMarkers.filter { head.range(of: Data($0.utf8)) != nil }))
        case .archive, .other: try ImportLimit.text.check(InputFile(url).size)
        }
    }

    var path: String { entry.path }

    func hasTables(_ names: String...) -> Bool {
        if case .database(let database) = structure { database.tables.isSuperset(of: names) } else { false }
    }

    /// Returns whether the file is a JSON object with any of the lowercase keys in `names`.
    func hasKey(_ names: String...) -> Bool {
        if case .object(let keys) = structure { !keys.isDisjoint(with: names) } else { false }
    }

    /// Returns whether the file is a JSON array whose rows have all of the lowercase keys in `names`.
    func hasRows(with names: String...) -> Bool {
        if case .list(let keys) = structure { keys.isSuperset(of: names) } else { false }
    }

    func isPage(with names: String...) -> Bool {
        if case .page(let markers) = structure { markers.isSuperset(of: names) } else { false }
    }

    /// All of a CSV or plain text file, as UTF-8.
    func readText() throws -> Data {
        let input = try InputFile(url)
        try ImportLimit.text.check(input.size)
        let bytes = try input.readChunk(upTo: input.size)
        do {
            return try bytes.convertToUTF8(from: entry.encoding, source: entry.displayName)
        } catch {
            throw ImportError.text(error)
        }
    }

    func requireDatabase() throws(ImportError) -> SourceDatabase {
        guard case .database(let database) = structure else { throw .unknownFormat }
        return database
    }

    private mutating func scanStructure(isKnown: (SourceFile) -> Bool) throws {
        struct StopScanning: Error {}
        var keys: Set<String> = []
        do {
            try JSONCursor.read(url, progress: { _ in try Task.checkCancellation() }) { json in
                if try json.isAtList() {
                    defer { structure = .list(keys) }
                    try json.forEachElement { index in
                        guard index < Self.sampleRowCount else { throw StopScanning() }
                        try json.forEachField { if keys.count < Self.keyLimit { keys.insert($0.lowercased()) } }
                    }
                } else {
                    try json.forEachField { key in
                        guard keys.count < Self.keyLimit, keys.insert(key.lowercased()).inserted else { return }
                        structure = .object(keys)
                        if isKnown(self) { throw StopScanning() }
                    }
                }
            }
        } catch is StopScanning {
            return
        }
    }
}
