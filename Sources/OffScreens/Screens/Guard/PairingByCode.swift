import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Pairs by code an extension that cannot request pairing, because it runs on another computer or account.
struct PairingByCode: View {
    @Environment(AccessManager.self) private var access
    @Environment(ClockManager.self) private var clock
    @State private var invitation: Invitation?
    @State private var error: AccessError?

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.medium) {
            Text("On another computer or account, the extension asks for a code and Off’s address.").secondaryStyle()
            // Reading `clock.now` renders this view again when the invitation expires.
            if let invitation, invitation.expiresAt > clock.now.instant, access.isOpen(invitation) {
                PairingCode(invitation: invitation)
            } else {
                if let invitation { PairingOutcome(invitation: invitation) }
                if let error { ErrorNotice(error) }
                Button("Show a pairing code", action: createInvitation).buttonStyle(.secondary)
            }
        }
    }

    private func createInvitation() {
        invitation = access.createInvitation(.guard)
        error = access.error
    }
}
