import OffCore
import OffDesktop
import OffUI

/// Warns while nothing enforces the plan, and links to the relevant setup screen.
struct ProtectionRow: View {
    enum SetupDestination {
        case browser, dns

        @MainActor @ViewBuilder var screen: some View {
            if self == .dns { DNSScreen() } else { GuardScreen() }
        }
    }

    @Environment(DNSManager.self) private var dns: DNSManager?
    @Environment(GuardManager.self) private var guardManager: GuardManager?
    @Environment(ShieldManager.self) private var shield: ShieldManager?

    let protection: Protection
    /// Home presents the destination, because this row is removed as soon as enforcement starts.
    @Binding var setupDestination: SetupDestination?

    var body: some View {
        if let shield {
            RowGroup { ShieldProtectionRow(shield: shield, protection: protection) }
        } else if protection.state != .on {
            RowGroup {
                if guardManager != nil {
                    Button {
                        setupDestination = dns?.setup.isOn == true ? .dns : .browser
                    } label: {
                        RowLabel(protection.headline, detail: protection.detail, icon: .warning).inRowGroup()
                    }
                    .buttonStyle(.plain)
                } else {
                    TitleAndDetail(protection.headline, detail: "Off keeps your diary, and the plan is yours to hold.")
                        .padding(Theme.Space.regular)
                }
            }
        }
    }
}
