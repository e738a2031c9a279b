import Foundation
import OffApp
import OffCore
import OffFoundation
import OffStorage

extension Invocation {
    /// The directory specified by `--data-dir` or `OFF_DATA_DIR`, or `nil` if neither is set.
    var customDataDirectoryURL: URL? {
        let environmentValue = ProcessInfo.processInfo.environment["OFF_DATA_DIR", default: ""]
        return path(.dataDirectory) ?? (environmentValue.isEmpty ? nil : URL(filePath: environmentValue).absoluteURL)
    }

    /// Returns the data directory, creating it if necessary. Does not open the database.
    func dataDirectory() throws -> DataDirectory {
        let directory = try DataDirectory(customDataDirectoryURL ?? DataDirectory.standardLocation(for: .compiled))
        directory.removeStaleWorkingCopies()
        return directory
    }

    /// - Parameter allowsSnapshot: Whether a read-only snapshot will do on a full or read-only disk. It never becomes
    ///   writable, so a long-running process passes `false`.
    func storage(allowsSnapshot: Bool = true) throws -> Storage {
        guard BuildConfiguration.compiled != .mock else { return .demo }
        let directory = try dataDirectory()
        return .sqlite(try allowsSnapshot ? directory.openDatabaseForReading() : directory.openDatabase(), directory)
    }

    /// Opens the storage and returns new managers with only `topics` and their dependencies loaded.
    @MainActor
    func managers(for topics: Set<Topic> = Topic.all) throws -> AppManagers {
        let managers = try AppContainer(storage: storage(), loading: topics).managers
        if let warning = managers.clock.warning, command.nameComponents.first != "clock" {
            if case .failure(let error) = managers.clock.proposedCorrection {
                console.warn(error.localizedDescription)
            } else {
                console.warn("\(warning) If the clock is right now, see 'off clock', then run: off clock confirm")
            }
        }
        return managers
    }

    /// Writes the chunks that `body` produces to `file`. An existing file is replaced only after the write completes.
    @MainActor
    func save(to file: URL, as format: OutputFormat, _ body: (_ write: @escaping Output.Write) async throws -> Void)
        async throws
    {
        let directory = try requireOutsideDataDirectory(file)
        try format.requireReplaceable(file)
        var fileStatus = stat()
        guard stat(file.path, &fileStatus) == 0, fileStatus.st_mode & S_IFMT != S_IFREG else {
            let output = try PrivateFile(file.resolvingSymlinksInPath(), trackedIn: directory)
            try await body { try output.write($0) }
            return try output.finish()
        }
        // Replacing a device or a pipe, such as /dev/stdout, would remove it.
        let descriptor = open(file.path, O_WRONLY | O_CLOEXEC | O_NOCTTY)
        guard descriptor >= 0 else { throw StorageError(errno: errno, path: file.path) }
        defer { close(descriptor) }
        try await stream(to: Output(descriptor), body)
    }

    @MainActor
    func save(_ data: Data, to file: URL, as format: OutputFormat) async throws {
        try await save(to: file, as: format) { write in try write(data) }
    }

    /// Writes the chunks that `body` produces to `output`, which defaults to standard output.
    @MainActor
    func stream(
        to output: Output = Output(), _ body: (_ write: @escaping Output.Write) async throws -> Void
    ) async throws {
        try await body { try output.write($0) }
        try output.finish()
    }

    /// Throws if `file` is inside the data directory, where it could overwrite an application file.
    private func requireOutsideDataDirectory(_ file: URL) throws -> DataDirectory {
        let directory = try dataDirectory()
        guard directory.containsFile(file) else { return directory }
        throw Failure(
            code: "cannotWrite", message: "\(file.path) is in Off's own data folder. Choose a place outside it.")
    }
}

extension Storage {
    static var demo: Storage { Scenario.fourMonthsIn.storage(clock: SystemClock()) }
}
