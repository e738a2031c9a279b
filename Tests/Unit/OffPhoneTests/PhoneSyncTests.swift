import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffPhone
@testable import OffRules
@testable import OffStorage

/// Tests sync between `PhoneApp` and the built `off` executable.
@MainActor
struct PhoneSyncTests {
    private static let passphrase = "four unrelated words here"

    private let phone: TestPhone
    private let syncDirectory: URL

    init() throws {
        phone = try TestPhone(nil, at: Date())
        syncDirectory = phone.temporaryDirectory.appending(path: "Cloud")
        phone.http = Self.makeWebDAVClient(serving: syncDirectory)
        phone.bookmarks.directory.withLock { [syncDirectory] in $0 = syncDirectory }
        try runCLI("plan", "set", "--apps", "instagram", "--preset", "evening")
        try runCLI("sync", "setup", "--folder", syncDirectory.path, "--name", "laptop")
    }

    @Test(arguments: SyncSetup.Kind.allCases) func phoneAndComputerConverge(kind: SyncSetup.Kind) async throws {
        try await joinSync(kind)
        let managers = try phone.managers
        #expect(managers.plan.activePlan?.firstRule.apps == [.instagram])
        #expect(phone.keychain.secret(named: "sync")?.contains(Self.passphrase) == true)
        #expect(!FileManager.default.fileExists(atPath: phone.location.appending(path: "secrets").path))

        managers.checkIn.save(
            [.adherence(.yes), .note("From the train")], on: managers.clock.today, plans: managers.plan.timeline,
            at: managers.clock.now)
        await phone.app.prepareForBackground()
        #expect(try runCLI("sync", "--json").contains("iPhone"))
        #expect(try runCLI("journal").contains("From the train"))

        // A stricter plan applies immediately, and the shields are updated without rendering a screen.
        try runCLI("plan", "set", "--apps", "instagram,reddit")
        try runCLI("sync")
        phone.relaunch()
        await phone.app.tick()
        try await phone.managers.sync?.flush(at: phone.clock.now)
        await phone.app.tick()
        #expect(try phone.managers.shield?.coverage?.entries.map(\.app) == [.app(.instagram), .app(.reddit)])
    }

    @Test func syncResolvesMovedDirectoryAndReportsMissingDirectory() async throws {
        phone.bookmarks.directory.withLock { $0 = syncDirectory.appending(path: "off-sync") }
        try await joinSync(.directory)
        let (movedDirectory, sync) = (
            phone.temporaryDirectory.appending(path: "Moved"), try #require(phone.managers.sync)
        )
        try FileManager.default.moveItem(at: syncDirectory, to: movedDirectory)
        phone.bookmarks.directory.withLock { $0 = movedDirectory }
        #expect(await sync.sync(at: phone.clock.now))
        #expect(sync.status?.otherDevices == ["laptop"])

        phone.bookmarks.directory.withLock { $0 = nil }
        #expect(await !sync.sync(at: phone.clock.now))
        #expect(sync.error?.localizedDescription.contains("choose the folder again") == true)
    }

    @Test func restoredBackupJoinsAsNewDevice() async throws {
        try await joinSync(.directory)
        phone.keychain.removeAll()
        phone.relaunch()
        #expect(try phone.managers.sync?.isOn == false)
        try await joinSync(.directory)
        let devices = try FileManager.default.contentsOfDirectory(
            atPath: syncDirectory.appending(path: "off-sync").path)
        #expect(devices.count { $0.lowercased().hasPrefix("iphone") } == 2)
    }

    private func joinSync(_ kind: SyncSetup.Kind) async throws {
        var setup = SyncSetup(
            kind: kind, location: kind == .directory ? "/Files/Cloud" : "https://cloud.test/",
            passphrase: Self.passphrase)
        if kind == .directory { setup.bookmark = Data([1]) }
        let sync = try #require(phone.managers.sync)
        await sync.connect(setup, at: phone.clock.now)
        try #require(sync.error == nil)
        try phone.managers.refresh()
    }

    @discardableResult
    private func runCLI(_ arguments: String...) throws -> String {
        let (process, output) = (Process(), Pipe())
        let defaultExecutableURL = URL(filePath: #filePath).appending(path: "../../../../.build/debug/off").standardized
        process.executableURL =
            ProcessInfo.processInfo.environment["OFF_BINARY"].map { URL(filePath: $0) } ?? defaultExecutableURL
        process.arguments = arguments + ["--data-dir", phone.temporaryDirectory.appending(path: "Computer").path]
        process.environment = [
            "TZ": "UTC", "HOME": phone.temporaryDirectory.path, "OFF_SYNC_PASSPHRASE": Self.passphrase,
        ]
        (process.standardInput, process.standardOutput, process.standardError) = (FileHandle.nullDevice, output, output)
        try process.run()
        let text = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
        process.waitUntilExit()
        try #require(process.terminationStatus == 0, "\(text)")
        return text
    }

    /// Returns a mock WebDAV client backed by `directory`, which the CLI also accesses directly.
    private static func makeWebDAVClient(serving directory: URL) -> MockHTTPClient {
        MockHTTPClient { request in
            let (item, fileManager) = (directory.appending(path: request.url.path), FileManager.default)
            do {
                switch request.method {
                case "GET": return .success(ServiceResponse(body: try Data(contentsOf: item)))
                case "PUT": try request.body?.write(to: item)
                case "MKCOL": try fileManager.createDirectory(at: item, withIntermediateDirectories: true)
                case "MOVE":
                    let target = URL(string: request.headers["Destination"] ?? "")?.path ?? ""
                    try fileManager.moveItem(at: item, to: directory.appending(path: target))
                default:
                    let entries = try fileManager.contentsOfDirectory(atPath: item.path).map {
                        "<response><href>\($0)</href></response>"
                    }
                    return .success(
                        ServiceResponse(
                            status: 207, text: #"<multistatus xmlns="DAV:">\#(entries.joined())</multistatus>"#))
                }
                return .success(ServiceResponse(status: 201))
            } catch {
                return .success(ServiceResponse(status: 404))
            }
        }
    }
}
