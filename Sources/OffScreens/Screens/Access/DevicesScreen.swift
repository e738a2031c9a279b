import OffCore
import OffDesktop
import OffFoundation
import OffUI

struct DevicesScreen: View {
    @Environment(AccessManager.self) private var access
    @Environment(GuardManager.self) private var guardManager: GuardManager?
    @Environment(NetworkManager.self) private var network: NetworkManager?

    var body: some View {
        Page("Phone and devices", subtitle: "Your data stays on this computer. Only what you pair can reach it.") {
            phoneSection
            if !access.devices(.browser).isEmpty { Card("Paired browsers") { DeviceList(scope: .browser) } }
            if !access.devices(.guard).isEmpty { Card("Paired extensions") { DeviceList(scope: .guard) } }
            if guardManager != nil { AutomationCard() }
        }
        .trackScreenView(.devices)
    }

    @ViewBuilder private var phoneSection: some View {
        if let network, network.control != nil {
            PhoneSwitchCard()
            if let endpoint = network.endpoint, let trust = endpoint.trust {
                PhoneStepsCard(endpoint: endpoint, trust: trust)
            }
        } else if let endpoint = access.endpoint {
            PairingCard(endpoint: endpoint)
        } else {
            Card {
                EmptyState(
                    "The demo stays on this computer",
                    message: "With your own data, this page lets your phone in and guides you through pairing it.",
                    icon: .phone)
            }
        }
    }
}

/// The Settings rows for devices and the passcode. Shown only on hosts that serve browsers.
struct AccessRows: View {
    @Environment(AccessManager.self) private var access: AccessManager?

    var body: some View {
        if let access {
            let detail =
                access.endpoint == nil ? "This computer only" : "\(access.devices.count.counting("device")) paired"
            NavigationRow("Phone and devices", detail: detail, icon: .phone) { DevicesScreen() }
            NavigationRow("Passcode", detail: access.hasPasscode ? "On" : "Not set", icon: .lock) { PasscodeScreen() }
        }
    }
}

struct DevicesScreenPreviews: PreviewProvider {
    private struct NetworkEnabledPreview: View {
        @Environment(NetworkManager.self) private var network

        let completedSteps: [PhoneStep]

        var body: some View {
            DevicesScreen().onAppear {
                network.turn(on: true)
                for step in completedSteps { network.notice(step) }
            }
        }
    }

    static var previews: some View {
        DevicesScreen().withPreviewManagers().previewDisplayName("This computer only")
        NetworkEnabledPreview(completedSteps: []).withPreviewManagers().previewDisplayName("First step")
        NetworkEnabledPreview(completedSteps: [.download]).withPreviewManagers().previewDisplayName("Trusting")
        NetworkEnabledPreview(completedSteps: PhoneStep.allCases).withPreviewManagers().previewDisplayName("Set up")
        Page("Pairing") { PairingCard(endpoint: NetworkEndpoint(address: "http://192.168.1.20:6330")) }
            .withPreviewManagers()
            .previewDisplayName("Unencrypted")
    }
}
