import Foundation
import OffCore
import OffFoundation
import OffStorage

/// The sync configuration of this device. It is stored as a secret, so backups, exports and sync files exclude it.
struct SyncConnection: Codable, Equatable, Sendable {
    private static let secretName = "sync"

    let kind: SyncSetup.Kind
    let location: String
    let bookmark: Data?
    let user: String
    let password: String
    let passphrase: String
    let deviceName: String
    let deviceID: String
    let salt: Data

    init(_ setup: SyncSetup, deviceID: String) {
        let input = setup.location.trimmed
        (kind, bookmark) = (setup.kind, setup.bookmark)
        location = setup.kind == .directory ? Self.expandPath(input) : input
        (user, password, passphrase) = (setup.user.trimmed, setup.password, setup.passphrase)
        deviceName = setup.deviceName.trimmed.isEmpty ? Self.computerName : setup.deviceName.trimmed
        self.deviceID = deviceID
        salt = Data.random(count: SyncCipher.saltBytes)
    }

    var deviceDirectory: String { SyncPath.deviceDirectory(name: deviceName, id: deviceID) }

    static func load(in secrets: any SecretStore) throws -> SyncConnection? {
        guard let text = try secrets.secret(named: secretName) else { return nil }
        guard let connection = try? JSONDecoder().decode(Self.self, from: Data(text.utf8)) else {
            throw SyncError.locationFailed(
                location: "the saved setup of sync", reason: "it is damaged. Set up sync again")
        }
        return connection
    }

    static func save(_ connection: SyncConnection?, in secrets: any SecretStore) throws {
        let json = try connection.map(JSONEncoder.off().encode)
        try secrets.setSecret(json.map { String(decoding: $0, as: UTF8.self) }, named: secretName)
    }

    func makeRemote(
        client: any HTTPClient, directories: (any BookmarkedDirectories)?, sleep: @escaping RetryPolicy.Sleep
    )
        throws(SyncError) -> any SyncRemote
    {
        if kind == .directory, let bookmark, let directories {
            return BookmarkedRemote(
                name: URL(filePath: location).lastPathComponent, bookmark: bookmark, directories: directories)
        }
        guard kind == .webdav else { return DirectoryRemote(directory: URL(filePath: location)) }
        guard let address = URL(service: location) else { throw .network(.invalidAddress) }
        return WebDAVRemote(address: address, user: user, password: password, client: client, sleep: sleep)
    }

    private static func expandPath(_ input: String) -> String {
        let home = ProcessInfo.processInfo.environment["HOME"] ?? NSHomeDirectory()
        return URL(filePath: input.hasPrefix("~/") ? home + input.dropFirst() : input).standardized.parentOfSyncRoot
            .path
    }

    /// Uses `gethostname`, because `ProcessInfo.hostName` may block on the network.
    private static var computerName: String {
        var bytes = [CChar](repeating: 0, count: 256)
        gethostname(&bytes, bytes.count - 1)
        let host = String(decoding: bytes.prefix { $0 != 0 }.map { UInt8(bitPattern: $0) }, as: UTF8.self)
        return host.split(separator: ".").first.map { String($0.prefix(SyncSetup.nameLimit)) } ?? "Computer"
    }

    private enum CodingKeys: String, CodingKey {
        case kind = "kind"
        case location = "place"
        case bookmark = "bookmark"
        case user = "user"
        case password = "password"
        case passphrase = "passphrase"
        case deviceName = "deviceName"
        case deviceID = "deviceID"
        case salt = "salt"
    }
}
