import OffFoundation
import Synchronization

package final class MockAccessStore: AccessStore {
    private struct Contents: Hashable {
        var devices: [DeviceSnapshot] = []
        var invitations: [InvitationSnapshot] = []
        var passcode: PasscodeSnapshot?
    }

    private let contents = Mutex(Contents())

    package init() {}

    package func loadDevices() -> [DeviceSnapshot] { contents.withLock { $0.devices } }
    package func insert(_ device: DeviceSnapshot) { contents.withLock { $0.devices.append(device) } }
    package func removeDevice(_ id: RecordID) { contents.withLock { $0.devices.removeAll { $0.id == id } } }

    package func updateLastSeen(of device: DeviceSnapshot) {
        contents.withLock { $0.devices = $0.devices.map { $0.id == device.id ? device : $0 } }
    }

    package func loadInvitations() -> [InvitationSnapshot] { contents.withLock { $0.invitations } }

    package func save(_ invitation: InvitationSnapshot) {
        removeInvitation(for: invitation.scope)
        contents.withLock { $0.invitations.append(invitation) }
    }

    package func removeInvitation(for scope: DeviceScope) {
        contents.withLock { $0.invitations.removeAll { $0.scope == scope } }
    }

    package func loadPasscode() -> PasscodeSnapshot? { contents.withLock { $0.passcode } }
    package func setPasscode(_ passcode: PasscodeSnapshot?) { contents.withLock { $0.passcode = passcode } }

    package func transaction<Value>(_ work: () throws -> Value) throws -> Value {
        let before = contents.withLock { $0 }
        do {
            return try work()
        } catch {
            contents.withLock { $0 = before }
            throw error
        }
    }

    package func readVersion() -> Int { contents.withLock { $0.hashValue } }
}
