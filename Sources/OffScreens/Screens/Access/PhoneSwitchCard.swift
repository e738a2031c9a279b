import OffDesktop
import OffUI

/// Enables or disables access from the local network.
struct PhoneSwitchCard: View {
    @Environment(NetworkManager.self) private var network

    var body: some View {
        Card {
            if network.control == .settings {
                ExplainedToggle(
                    "Use Off on my phone",
                    detail: "Phones that you pair can open Off over your Wi-Fi, encrypted. No app is needed.",
                    isOn: Binding(get: { network.isOn }, set: { network.turn(on: $0) }))
            } else {
                TitleAndDetail(
                    "Off is open to your phone", detail: "It was started with --lan, and stays so until it stops.")
            }
            if let error = network.error { ErrorNotice(error) }
            if let endpoint = network.endpoint, endpoint.trust == nil {
                Notice(NetworkEndpoint.noPrivateAddress, kind: .caution)
            }
        }
    }
}
