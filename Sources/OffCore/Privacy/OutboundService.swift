/// A feature that can send data off this machine.
package struct OutboundService: Identifiable, Equatable, Sendable {
    package enum Kind: CaseIterable, Sendable {
        case ai, sync, ntfy, devices, dns, articleIndex, analytics, purchases
    }

    package let kind: Kind
    /// The destination without credentials, or `nil` if the feature is off.
    package let destination: String?

    package init(kind: Kind, destination: String?) {
        self.kind = kind
        self.destination = destination
    }

    package var id: Kind { kind }
    package var isOn: Bool { destination != nil }

    package var name: String {
        switch kind {
        case .ai: "Insights written by AI"
        case .sync: "Sync"
        case .ntfy: "Reminders by ntfy"
        case .devices: "Phone access"
        case .dns: "DNS guard"
        case .articleIndex: "More articles"
        case .analytics: "Sending analytics"
        case .purchases: "Supporter check"
        }
    }

    /// A description of the data that is sent while the feature is on.
    package var contents: String {
        switch kind {
        case .ai: "A week’s facts go to the model you chose. Notes go only if you opt in."
        case .sync: "Your records go to your own folder or server, encrypted with your passphrase."
        case .ntfy:
            "A line goes out when a check-in is due or an insight is ready. It holds your own wording, if you gave one, and nothing from your diary."
        case .devices: "Devices that you have paired can open Off over your network, and see all that you can."
        case .dns: "While an app is open, the names that your phone looks up for it go on to a resolver."
        case .articleIndex: "Off asks for the collection you added. What you read and search for stays here."
        case .analytics: "The names of the screens and features you use go to TelemetryDeck, with a random id."
        case .purchases: "Your random supporter id goes to RevenueCat, to ask whether it has paid."
        }
    }
}
