import OffDesktop
import OffUI

/// Reports whether a closed `invitation` paired a device or is no longer valid.
struct PairingOutcome: View {
    @Environment(AccessManager.self) private var access

    let invitation: Invitation

    init(invitation: Invitation) { self.invitation = invitation }

    var body: some View {
        if let device = access.devices(invitation.scope).last, device.pairedAt >= invitation.createdAt {
            Notice("\(device.name) is paired.", kind: .success).announcing("\(device.name) is paired")
        } else {
            Notice("That code no longer works. Show a new one.", kind: .caution)
        }
    }
}
