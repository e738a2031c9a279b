import OffCore
import OffFoundation

/// Stores authentication records. They are separate from user data, so exports, backups and sync exclude them and a
/// restore cannot reinstate a revoked device.
package protocol AccessStore: Sendable {
    /// Returns the devices from oldest to newest.
    func loadDevices() throws -> [DeviceSnapshot]
    func insert(_ device: DeviceSnapshot) throws
    /// Does nothing if `device` has been removed.
    func updateLastSeen(of device: DeviceSnapshot) throws
    func removeDevice(_ id: RecordID) throws

    func loadInvitations() throws -> [InvitationSnapshot]
    /// Replaces any invitation that has the same scope.
    func save(_ invitation: InvitationSnapshot) throws
    func removeInvitation(for scope: DeviceScope) throws

    func loadPasscode() throws -> PasscodeSnapshot?
    func setPasscode(_ passcode: PasscodeSnapshot?) throws

    /// Runs `work` atomically, excluding other writers.
    func transaction<Value>(_ work: () throws -> Value) throws -> Value
    /// Returns a value that changes after another connection writes. It is cheap enough to call on every request.
    func readVersion() throws -> Int
}

extension Storage {
    package var access: any AccessStore {
        if let directory { SQLiteAccessStore(directory: directory) } else { MockAccessStore() }
    }
}
