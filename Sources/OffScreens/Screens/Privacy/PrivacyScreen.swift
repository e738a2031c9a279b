import OffCore
import OffFoundation
import OffUI

/// Lists every service that can send data from this device, and whether it is enabled.
struct PrivacyScreen: View {
    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(PrivacyManager.self) private var privacy
    @Environment(\.isPhone) private var isPhone

    var body: some View {
        let services = privacy.outboundServices
        Page("Privacy") {
            summary(of: services.filter(\.isOn))
            if isPhone {
                Notice(
                    "If this iPhone backs up to iCloud or a computer, that backup holds your records and notes. "
                        + "You can leave Off out in iCloud’s settings. Keys and passphrases work on this iPhone only.")
            }
            if !services.isEmpty {
                Card("What can leave", subtitle: "Each does this only while it is on.") {
                    ForEach(services, content: row)
                }
            }
            if let analytics {
                RowGroup {
                    NavigationRow("Analytics", detail: detail(of: analytics), icon: .bars) { AnalyticsScreen() }
                }
            }
            Text("Files that you export, and links that you follow, go where you take them.")
                .secondaryStyle(.footnote)
                .padding(.horizontal, Theme.Space.extraSmall)
        }
        .trackScreenView(.privacy)
    }
}

extension PrivacyScreen {
    private func summary(of enabledServices: [OutboundService]) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Icon.shield.image.font(.title)
            Text(
                enabledServices.isEmpty
                    ? (isPhone ? "Off sends nothing" : "Nothing leaves this device")
                    : "\(enabledServices.count.counting("connection is", "connections are")) on"
            )
            .font(.headlineTitle)
            Text("Off has no account and no server of its own. Each way out stays shut until you open it.")
        }
        .foregroundStyle(.onHero)
        .fullWidth()
        .padding(Theme.Space.section)
        .cardSurface(.hero)
    }

    private func row(for service: OutboundService) -> some View {
        HStack(alignment: .top, spacing: Theme.Space.medium) {
            IconBadge(icon(for: service.kind))
            VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                HStack {
                    Text(service.name).font(.control).heading(.h3).fullWidth()
                    Text(service.isOn ? "On" : "Off")
                        .font(.system(.footnote, weight: .semibold))
                        .foregroundStyle(service.isOn ? .onAccent : .secondaryText)
                        .padding(.horizontal, Theme.Space.medium)
                        .padding(.vertical, Theme.Space.extraSmall)
                        .filled(service.isOn ? .accent : .insetFill, in: Capsule())
                        .fixedSize()
                }
                Text(service.contents).secondaryStyle()
                if let destination = service.destination { Text(destination).font(.label).foregroundStyle(.accent) }
            }
        }
    }

    private func icon(for kind: OutboundService.Kind) -> Icon {
        switch kind {
        case .ai: .sparkles
        case .sync: .sync
        case .ntfy: .bell
        case .devices: .phone
        case .dns: .globe
        case .articleIndex: .book
        case .analytics: .bars
        case .purchases: .heart
        }
    }

    private func detail(of analytics: AnalyticsManager) -> String {
        analytics.isSending ? "Recorded and sent" : analytics.isRecording ? "Recorded here only" : "Not recorded"
    }
}

struct PrivacyScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { PrivacyScreen() }.withPreviewManagers().previewDisplayName("Nothing on")
    }
}
