import OffCore
import OffDesktop
import OffFoundation
import OffUI

struct SelfTestCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(DNSManager.self) private var dns
    @Environment(\.nameProbe) private var nameProbe
    @State private var host: String?

    var body: some View {
        Card("Test it", subtitle: "Open this page on the phone. It looks up a made-up name, and Off listens for it.") {
            if let host { outcomeNotice(of: host) }
            Button("Test this device", action: startSelfTest).buttonStyle(.secondary)
        }
    }

    private func outcomeNotice(of host: String) -> some View {
        let (text, kind): (String, Notice.Kind) =
            switch dns.outcome(ofSelfTest: host, at: clock.second.instant) {
            case .waiting: ("Off is listening for the lookup.", .information)
            case .arrived(let client): ("This device’s lookups reach Off, by way of \(dns.name(of: client)).", .success)
            case .neverArrived:
                (
                    "No lookup arrived, so nothing is closed on this device. Check that the profile or the recipe is in "
                        + "place. A VPN, Private DNS or a browser’s secure DNS can also lead past it.", .error
                )
            }
        return Notice(text, kind: kind).announcing(text)
    }

    private func startSelfTest() {
        let name = dns.startSelfTest()
        host = name
        nameProbe.lookUp(name)
    }
}
