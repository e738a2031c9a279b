import OffCore
import OffDesktop
import OffFoundation
import OffUI

struct PairingCard: View {
    let endpoint: NetworkEndpoint

    var body: some View {
        Card("Pair a phone", subtitle: "Once it is paired, Add to Home Screen in its browser makes Off an app.") {
            PairingCodeSection(endpoint: endpoint)
            if endpoint.isEncrypted {
                Notice("Devices reach Off over an encrypted connection.", kind: .success)
            } else {
                Notice(NetworkEndpoint.unencryptedWarning, kind: .error)
            }
        }
    }
}

/// Displays a button that creates a browser pairing code, and then the code.
struct PairingCodeSection: View {
    @Environment(AccessManager.self) private var access
    @Environment(ClockManager.self) private var clock
    @State private var invitation: Invitation?
    @State private var error: AccessError?

    private let endpoint: NetworkEndpoint
    private let isMainAction: Bool

    init(endpoint: NetworkEndpoint, isMainAction: Bool = true) {
        (self.endpoint, self.isMainAction) = (endpoint, isMainAction)
    }

    var body: some View {
        // Reading `clock.now` renders this view again when the invitation expires.
        if let invitation, invitation.expiresAt > clock.now.instant, access.isOpen(invitation) {
            codeViews(of: invitation)
        } else {
            if let invitation { PairingOutcome(invitation: invitation) }
            if let error { ErrorNotice(error) }
            Button("Show a pairing code", action: createInvitation).buttonStyle(isMainAction ? .primary : .secondary)
        }
    }

    private func codeViews(of invitation: Invitation) -> some View {
        Columns(minimum: 250) {
            if let code = access.qrCode(for: invitation) { QRCodeView(code: code).frame(maxWidth: .infinity) }
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                Text("Scan it with the camera. Or open this address and enter the code.").secondaryStyle()
                CopyableText(endpoint.address)
                PairingCode(invitation: invitation)
                Button("Cancel") { cancelInvitation(invitation) }.buttonStyle(.quiet).frame(maxWidth: .infinity)
            }
        }
    }

    private func createInvitation() {
        invitation = access.createInvitation(.browser)
        error = access.error
    }

    private func cancelInvitation(_ openInvitation: Invitation) {
        access.withdraw(openInvitation)
        (invitation, error) = (nil, access.error)
    }
}
