import Foundation
import OffFoundation
import OffTransfer

/// Extracts the relevant files from the selected input, which may be a file, a pipe, a directory or a large archive.
final class ArchiveExtractor {
    private struct Candidate {
        let entry: ArchiveEntry
        let url: URL
        /// Whether no reader selected the file, in which case an error in it does not abort the import.
        let isSpeculative: Bool
    }

    /// Files with these extensions are never opened.
    private static let ignoredExtensions: Set<Substring> = [
        "jpg", "jpeg", "png", "gif", "webp", "heic", "mp4", "mov", "webm", "m4a", "mp3", "aac", "mbox", "pdf",
        "docx", "xlsx", "pptx", "odt", "ods", "epub", "apk", "jar",
    ]

    private static let maximumPathLength = 300

    private let readers: [any FormatReader]
    private let temporaryDirectory: ImportTemporaryDirectory
    private let encoding: TextEncoding?
    private var candidates: [Candidate] = []
    private var sidecarFiles: [String: URL] = [:]
    private var (entryCount, declaredSize, unpackedSize) = (0, 0, 0)

    /// The paths of all files in the archive or directory, except nested archives that were searched.
    private(set) var paths: [String] = []
    /// The candidate files that could not be opened, with their errors.
    private(set) var failedFiles: [(path: String, error: ImportError)] = []

    init(readers: [any FormatReader], temporaryDirectory: ImportTemporaryDirectory, encoding: TextEncoding?) {
        self.encoding = encoding
        self.readers = readers
        self.temporaryDirectory = temporaryDirectory
    }

    func extractFiles(in file: ImportFile) throws -> [SourceFile] {
        var url = file.url
        let input = try InputFile(url)
        if input.isDirectory {
            try search(directory: url)
        } else {
            if input.isPipe {
                url = try temporaryDirectory.makeFileURL()
                try temporaryDirectory.write(to: url, limit: .json) { try input.readChunk() }
            } else if !input.isRegular {
                throw ImportError.unreadableFile(path: url.path, reason: "it is not a file")
            }
            let entry = ArchiveEntry(
                path: file.name, head: try InputFile(url).readChunk(upTo: ArchiveEntry.headSize), encoding: encoding)
            if entry.isBlank, try InputFile(url).size <= ArchiveEntry.headSize {
                throw ImportError.emptyFile
            }
            guard entry.kind == .archive else { return [try makeSourceFile(entry, at: url, isFromArchive: false)] }
            try search(archive: url, named: file.name, depth: 1)
        }
        return try makeSourceFiles()
    }

    private func makeSourceFiles() throws -> [SourceFile] {
        var files: [SourceFile] = []
        for candidate in candidates {
            for suffix in SourceDatabase.sidecarFiles {
                if let sidecar = sidecarFiles[candidate.entry.path + suffix] {
                    rename(sidecar.path, candidate.url.path + suffix)
                }
            }
            do {
                files.append(try makeSourceFile(candidate.entry, at: candidate.url, isFromArchive: entryCount > 1))
            } catch let error as ImportError where candidate.isSpeculative {
                failedFiles.append((candidate.entry.path, error))
            } catch StorageError.databaseDamaged(_, let detail) where candidate.isSpeculative {
                failedFiles.append((candidate.entry.path, .damagedFile(detail: detail)))
            }
        }
        return files
    }

    private func makeSourceFile(_ entry: ArchiveEntry, at url: URL, isFromArchive: Bool) throws -> SourceFile {
        try SourceFile(entry, at: url, isFromArchive: isFromArchive, temporaryDirectory: temporaryDirectory) { file in
            readers.contains { $0.canRead(file) }
        }
    }

    private func search(directory: URL) throws {
        var acceptedPaths: [String] = []
        let enumerator = FileManager.default.enumerator(atPath: directory.path)
        while let path = enumerator?.nextObject() as? String {
            try Task.checkCancellation()
            if enumerator?.fileAttributes?[.type] as? FileAttributeType == .typeRegular, try registerPath(path) {
                acceptedPaths.append(path)
            }
        }
        for path in acceptedPaths.sorted() {
            try Task.checkCancellation()
            let url = directory.appending(path: path)
            let entry = ArchiveEntry(
                path: path, head: try InputFile(url).readChunk(upTo: ArchiveEntry.headSize), encoding: encoding)
            if let isSpeculative = classifyEntry(in: entry) {
                try add(entry, at: url, isSpeculative: isSpeculative, depth: 0)
            }
        }
    }

    private func search(archive url: URL, named name: String, depth: Int) throws {
        guard depth <= ImportLimit.archiveDepth else {
            throw ImportError.nestedTooDeep(kind: "archives within archives", limit: ImportLimit.archiveDepth)
        }
        let archive = try ArchiveReader(url)
        while let (entryPath, size) = try archive.next() {
            // A gzip file has one entry, which libarchive names "data".
            let path =
                entryPath == "data" ? String(name.prefix(name.count - (name.hasSuffix(".gz") ? 3 : 0))) : entryPath
            try ImportLimit.archive.check(size)
            declaredSize += size
            try ImportLimit.archive.check(declaredSize)
            guard try registerPath(path) else { continue }

            var head = try archive.readChunk(upTo: ArchiveEntry.headSize)
            let entry = ArchiveEntry(path: path, head: head, encoding: encoding)
            let isSidecar = SourceDatabase.sidecarFiles.contains { suffix in
                path.hasSuffix(suffix) && ["history", "places"].contains { entry.name.contains($0) }
            }
            guard let isSpeculative = isSidecar ? false : classifyEntry(in: entry) else { continue }
            let limit: ImportLimit =
                switch entry.kind {
                case .json: .json
                case .html: .html
                case .other where !isSidecar: .text
                default: .unpacked
                }
            // Speculative files may use only half of the size limit, which reserves space for selected files.
            if isSpeculative, entryCount > 1, case let speculativeByteLimit = ImportLimit.unpacked.bytes / 2,
                unpackedSize + size > speculativeByteLimit
            {
                failedFiles.append(
                    (path, .fileTooLarge(kind: "what Off searches within an archive", byteLimit: speculativeByteLimit)))
                continue
            }
            try limit.check(size)
            try ImportLimit.unpacked.check(unpackedSize + size)

            let copy = try temporaryDirectory.makeFileURL()
            try temporaryDirectory.write(to: copy, limit: limit) {
                let chunk = head.isEmpty ? try archive.readChunk(upTo: InputFile.chunkSize) : head
                head = Data()
                unpackedSize += chunk.count
                try ImportLimit.unpacked.check(unpackedSize)
                return chunk
            }
            if isSidecar {
                sidecarFiles[path] = copy
                paths.removeLast()
            } else {
                try add(entry, at: copy, isSpeculative: isSpeculative, depth: depth)
            }
        }
    }

    private func registerPath(_ path: String) throws -> Bool {
        let name = ArchiveEntry.name(in: path)
        guard !path.hasPrefix("__MACOSX/"), !name.hasPrefix("._") else { return false }
        entryCount += 1
        guard entryCount <= ImportLimit.archiveEntries else {
            throw ImportError.tooManyParts(kind: "files", limit: ImportLimit.archiveEntries)
        }
        paths.append(String(path.unicodeScalars.suffix(Self.maximumPathLength)))
        return !Self.ignoredExtensions.contains(name.split(separator: ".").last ?? "")
    }

    /// Returns `nil` to skip `entry`, and otherwise whether extracting it is speculative. A renamed file may be
    /// unrecognizable by name or head, so the first data file and every archive are always tried.
    private func classifyEntry(in entry: ArchiveEntry) -> Bool? {
        if readers.contains(where: { $0.shouldExtract(entry) }) { return false }
        switch entry.kind {
        case .archive: return true
        case .json, .database: return candidates.allSatisfy { $0.entry.kind == .html } ? true : nil
        case .html: return entryCount == 1 ? true : nil
        case .other: return nil
        }
    }

    private func add(_ entry: ArchiveEntry, at url: URL, isSpeculative: Bool, depth: Int) throws {
        guard entry.kind != .archive else { return try search(inner: entry, at: url, depth: depth + 1) }
        guard candidates.count < ImportLimit.unpackedEntries else {
            throw ImportError.tooManyParts(kind: "files to import", limit: ImportLimit.unpackedEntries)
        }
        candidates.append(Candidate(entry: entry, url: url, isSpeculative: isSpeculative))
    }

    /// Searches a nested archive, which may be unrelated or encrypted. On an error all of its entries are discarded.
    private func search(inner entry: ArchiveEntry, at url: URL, depth: Int) throws {
        if let index = paths.lastIndex(of: entry.path) { paths.remove(at: index) }
        let initialCounts = (candidates: candidates.count, paths: paths.count)
        do {
            try search(archive: url, named: entry.path, depth: depth)
        } catch let error as ImportError where entryCount <= ImportLimit.archiveEntries {
            candidates.removeLast(candidates.count - initialCounts.candidates)
            paths.removeLast(paths.count - initialCounts.paths)
            failedFiles.append((entry.path, error))
        }
    }
}
