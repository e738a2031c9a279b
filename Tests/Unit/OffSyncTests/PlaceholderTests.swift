import Foundation
import OffCore
import Testing

@testable import OffSync

final class PlaceholderTests {
    private let remote = DirectoryRemote(
        directory: FileManager.default.temporaryDirectory.appending(path: "off-\(UUID())"))
    private let path = SyncPath(device: "laptop-0123abcd", volume: "0001")

    deinit { try? FileManager.default.removeItem(at: remote.directory) }

    private func createFile(_ name: String, holding text: String = " ") throws {
        let volume = remote.directory.appending(path: "off-sync/laptop-0123abcd/0001")
        try FileManager.default.createDirectory(at: volume, withIntermediateDirectories: true)
        try Data(text.utf8).write(to: volume.appending(path: name))
    }

    private func listRemote(known: Set<String> = []) async throws -> RemoteListing {
        try await RemoteListing(of: remote, known: known, mode: .thorough)
    }

    @Test(arguments: [(".", ".icloud"), ("", ".nextcloud"), ("", ".owncloud"), ("", ".rsls")])
    func placeholderIsReportedUntilFileIsDownloaded(prefix: String, suffix: String) async throws {
        try createFile(prefix + path.file + suffix)
        #expect(try await listRemote().placeholders == [path.description])
        #expect(try await listRemote().unread.isEmpty)
        try createFile(path.file)
        #expect(try await listRemote().placeholders.isEmpty)
        #expect(try await listRemote().unread == [path])
    }

    @Test func evictedKnownFileIsNeitherLostNorPending() async throws {
        try createFile(".\(path.file).icloud")
        let listing = try await listRemote(known: [path.description])
        #expect(listing.missingPaths.isEmpty && listing.placeholders.isEmpty)
        #expect(listing.hasFiles(of: path.device))
    }

    @Test(arguments: [true, false], [true, false])
    func connectFailsWhenNoFileCanVerifyPassphrase(isEmptyFile: Bool, hasJoinedBefore: Bool) async throws {
        let fixture = SyncFixture()
        _ = try await fixture.joined("desktop")
        let laptop = try await hasJoinedBefore ? fixture.joined("laptop") : fixture.device("laptop")
        try laptop.service.disconnect()
        for file in try fixture.files().map({ fixture.location.appending(path: $0) }) {
            try FileManager.default.removeItem(at: file)
            try Data().write(to: isEmptyFile ? file : file.appendingPathExtension("nextcloud"))
        }
        let before = try fixture.files()
        let failure = await captureSyncErrorCode {
            try await laptop.connect(to: fixture.location, passphrase: "another passphrase")
        }
        #expect(failure == "notDownloaded")
        #expect(try fixture.files() == before)
        #expect(try laptop.service.status() == nil)
    }

    @Test func uploadFileIsNotPlaceholder() async throws {
        try createFile(path.file + ".upload")
        #expect(try await listRemote().placeholders.isEmpty)
    }

    @Test func emptyFileThrowsNotDownloaded() throws {
        try createFile(path.file, holding: "")
        let error = SyncError.notDownloaded(file: path.description)
        #expect(throws: error) { try self.remote.read(self.path) }
        #expect(error.errorDescription?.contains("delete") == false)
    }
}
