import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules
import OffUI

/// Installs and pairs the browser extension, and displays its status.
struct GuardScreen: View {
    @Environment(AccessManager.self) private var access
    @Environment(GuardManager.self) private var guardManager

    var body: some View {
        Page("Browser extension", subtitle: "A pause before the feed shows, and an honest count of your minutes.") {
            if !access.devices(.guard).isEmpty { browsers }
            ExtensionSteps()
            LoginCard()
            Notice("The extension talks only to this Off. It reports time per app, never addresses or titles.")
        }
    }

    private var browsers: some View {
        Card("Your browsers") {
            DeviceList(scope: .guard)
            ForEach(access.devices(.guard)) { device in
                if let permissions = guardManager.permissions[device.id] {
                    permissionWarnings(in: permissions, of: device.name)
                }
            }
        }
    }

    @ViewBuilder private func permissionWarnings(in permissions: GuardPermissions, of browser: String) -> some View {
        if permissions.hasVersionMismatch {
            Notice(
                formatUpdateMessage(browserName: browser, extensionVersion: permissions.extensionVersion), kind: .error)
        }
        if !permissions.privateWindows {
            Notice(
                "Private windows in \(browser) are not blocked. Allow Off there in its list of extensions.",
                kind: .error)
        }
        if !permissions.sitesWithoutAccess.isEmpty {
            let sites = permissions.sitesWithoutAccess.map(\.name).listed()
            Notice(
                "In \(browser), Off cannot warn you before it closes \(sites). Allow that from its toolbar button.",
                kind: .caution)
        }
    }

    private func formatUpdateMessage(browserName: String, extensionVersion: String?) -> String {
        let offVersion = BuildConfiguration.version
        let mismatch =
            if let extensionVersion {
                "The extension in \(browserName) is version \(extensionVersion), and Off is version \(offVersion). "
                    + "Update the older one."
            } else {
                "The extension in \(browserName) is older than Off \(offVersion)."
            }
        return mismatch
            + " To update the extension, download it again, put it in place of the old one, and reload it in the browser."
    }
}

/// The Settings row for the extension. Shown only on hosts that provide it.
struct GuardRow: View {
    @Environment(AccessManager.self) private var access: AccessManager?
    @Environment(ClockManager.self) private var clock
    @Environment(GuardManager.self) private var guardManager: GuardManager?

    var body: some View {
        if let access, guardManager != nil {
            NavigationRow("Browser extension", detail: statusText(of: access.devices(.guard)), icon: .puzzle) {
                GuardScreen()
            }
        }
    }

    private func statusText(of browsers: [DeviceSnapshot]) -> String {
        if browsers.contains(where: { guardManager?.permissions[$0.id]?.hasVersionMismatch == true }) {
            return "Needs updating"
        }
        let latest = browsers.filter(\.hasBeenUsed).max { $0.lastSeenAt < $1.lastSeenAt } ?? browsers.last
        return latest?.formatLastUse(seenAt: clock.now.instant) ?? "Not installed yet"
    }
}

struct GuardScreenPreviews: PreviewProvider {
    static var previews: some View {
        GuardScreen().environment(\.webBrowser, .firefox).withPreviewManagers().previewDisplayName("Not installed")
        GuardScreen().withPreviewManagers().previewDisplayName("In a browser that has none")
        GuardScreen().modifier(PairingEventModifier(.requesting)).withPreviewManagers(.firstDay).previewDisplayName(
            "Asking")
        GuardScreen().modifier(PairingEventModifier(.pairing)).withPreviewManagers(.firstDay).previewDisplayName(
            "Paired")
    }

    private struct PairingEventModifier: ViewModifier {
        enum Event { case requesting, pairing }

        @Environment(AccessManager.self) private var access
        @Environment(ClockManager.self) private var clock
        @Environment(GuardManager.self) private var guardManager
        private let event: Event

        init(_ event: Event) { self.event = event }

        func body(content: Content) -> some View {
            content.onAppear {
                switch event {
                case .requesting:
                    _ = try? guardManager.requestPairing(ticket: "\(RecordID())", name: "Edge", at: clock.now)
                case .pairing: _ = access.addDevice(named: "Edge", scope: .guard)
                }
            }
        }
    }
}
