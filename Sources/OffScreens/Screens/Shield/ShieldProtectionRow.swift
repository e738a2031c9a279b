import OffCore
import OffDesktop
import OffUI

/// Displays the blocking status on an iPhone. Home always shows it, because iOS can stop its callbacks without an
/// error.
struct ShieldProtectionRow: View {
    @Environment(ClockManager.self) private var clock

    let shield: ShieldManager
    let protection: Protection

    var body: some View {
        let status = shield.statusText(at: clock.now)
        let usesShieldStatus = protection.state == .on || shield.enforcementError != nil
        NavigationRow(
            usesShieldStatus ? status.title : protection.headline,
            detail: usesShieldStatus ? status.detail : protection.detail,
            icon: usesShieldStatus && !status.needsAttention ? .shield : .warning
        ) {
            ShieldScreen(shield: shield)
        }
    }
}
