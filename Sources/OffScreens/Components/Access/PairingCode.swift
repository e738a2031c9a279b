import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Displays the code of `invitation` in large type, with its expiry time.
struct PairingCode: View {
    @Environment(ClockManager.self) private var clock

    let invitation: Invitation

    var body: some View {
        VStack(spacing: Theme.Space.extraSmall) {
            Text(invitation.code)
                .font(.system(size: 34, weight: .semibold))
                .monospacedDigit()
                .tracking(2)
                .textSelection(.enabled)
            Text("Works once, until \(clock.now.calendar.moment(at: invitation.expiresAt).time.name)")
                .secondaryStyle(.footnote)
        }
        .frame(maxWidth: .infinity)
        .padding(Theme.Space.medium)
        .filled(.insetFill)
        .announcing("The pairing code is \(invitation.code)")
    }
}
