import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Configures plain DNS for a resolver that the user already runs.
struct DNSResolverScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(DNSManager.self) private var dns
    @State private var address: String
    @State private var upstream: String
    @State private var error: DNSError?

    init(setup: DNSSetup, suggesting address: DNSAddress? = nil) {
        _address = State(initialValue: (setup.forwarding?.address ?? address)?.description ?? "")
        _upstream = State(initialValue: setup.upstream?.description ?? "")
    }

    var body: some View {
        Page(
            "Android, or the whole home",
            subtitle: "Your resolver forwards the apps’ names to Off. Your plan then holds for everyone who uses it."
        ) {
            listenerCard
            if dns.setup.forwarding != nil {
                RecipeCard()
                SelfTestCard()
            }
        }
    }

    private var listenerCard: some View {
        Card("Where Off answers", subtitle: "It answers private addresses only, and only about the apps.") {
            Field(
                "This computer’s address",
                hint: "One that your router keeps fixed, with a port. Tailscale needs port 53. Leave it empty to stop."
            ) {
                TextField("This computer’s address", text: $address, prompt: Text("192.168.1.20:6353")).onSubmit(
                    saveAddresses)
            }
            Field(
                "Resolver for open apps", hint: "Your provider’s or a public one, and not the one that forwards to Off."
            ) {
                TextField("Resolver for open apps", text: $upstream, prompt: Text("9.9.9.9")).onSubmit(saveAddresses)
            }
            if let error = error ?? dns.listenerError {
                ErrorNotice(error)
            } else if let forwarding = dns.setup.forwarding {
                let lookup = dns.lastLookup(by: .forwarder, seenAt: clock.now.instant)
                Notice("Off answers at \(forwarding.address). \(lookup).", kind: .success)
            }
            Button("Save", action: saveAddresses).buttonStyle(.secondary)
        }
    }

    private func saveAddresses() { error = dns.set(address: address, upstream: upstream) ? nil : dns.error }
}
