import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Lists the phones that have a DNS profile, with the steps to add another.
struct DNSPhonesScreen: View {
    @Environment(AccessManager.self) private var access
    @Environment(ClockManager.self) private var clock
    @Environment(DNSManager.self) private var dns
    @Environment(GateManager.self) private var gate
    @Environment(\.fileSaver) private var fileSaver
    @State private var name = ""
    @State private var fallbackPolicy = WhenUnreachable.open
    @State private var deviceToRemove: DNSDevice?
    @State private var deviceToRenew: DNSDevice?
    @State private var isRenewing = false
    @State private var isPairing = false
    @State private var isConfirming = false
    @State private var error: DNSError?

    var body: some View {
        Page("iPhone or iPad", subtitle: "A profile sends the apps’ names to Off. All other lookups go where they did.")
        {
            if let error { ErrorNotice(error) }
            if access.endpoint?.isEncrypted != true { pairingPrerequisiteRow }
            if !dns.setup.devices.isEmpty {
                devicesCard
                installationCard
                SelfTestCard()
            }
            if access.endpoint?.isEncrypted == true { addDeviceCard }
        }
        // The destination is declared here because the row is removed after the first pairing step.
        .navigationDestination(isPresented: $isPairing) { DevicesScreen() }
    }

    private var pairingPrerequisiteRow: some View {
        RowGroup("First") {
            Button {
                isPairing = true
            } label: {
                RowLabel("Use Off on your phone", detail: "A profile needs Off’s encrypted address.", icon: .phone)
                    .inRowGroup()
            }
            .buttonStyle(.plain)
        }
    }

    private var addDeviceCard: some View {
        Card(
            dns.setup.devices.isEmpty ? "Make its profile" : "Add another phone",
            subtitle: "Do this in Safari, on a phone that you have paired."
        ) {
            Field("Name") { TextField("Name", text: $name, prompt: Text("My phone")) }
            UnreachableChoice(
                choice: $fallbackPolicy, openDetail: "Before iOS 26, the phone notices only when it changes network.",
                closedDetail: "That includes mobile data, and your allowed hours.")
            Button("Download the profile", systemImage: Icon.download.rawValue, action: addDevice).buttonStyle(
                .secondary)
        }
    }

    private var installationCard: some View {
        Card("Install it") {
            NumberedSteps([
                "Allow the download, and open the Settings app.",
                "Tap Profile Downloaded, and then Install. If it went to Files, open it there first.",
                "Come back here and run the test.",
            ])
        }
    }

    private var devicesCard: some View {
        Card("Your phones") { rows }
            .alert("Remove this phone?", isPresented: $isConfirming, presenting: deviceToRemove) { device in
                Button("Keep", role: .cancel) {}
                Button("Remove", role: .destructive) { error = dns.revoke(device.id) ? nil : dns.error }
            } message: { device in
                Text(
                    "Off stops answering \(device.name) at once. Take the profile off it too, or the apps may stay closed."
                )
            }
    }

    private var rows: some View {
        VStack(spacing: Theme.Space.large) { ForEach(dns.setup.devices, content: row) }
            .alert("Download a new profile", isPresented: $isRenewing, presenting: deviceToRenew) { device in
                Button("Cancel", role: .cancel) {}
                Button("Open") { downloadProfile(for: device, whenUnreachable: .open) }
                Button("Closed") { downloadProfile(for: device, whenUnreachable: .closed) }
            } message: { device in
                Text("How should the apps be while \(device.name) cannot reach Off?")
            }
    }

    private func row(for device: DNSDevice) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            HStack(spacing: Theme.Space.medium) {
                IconBadge(.phone)
                TitleAndDetail(
                    device.name,
                    detail: "\(dns.lastLookup(by: .device(device.id), seenAt: clock.now.instant)). "
                        + "Without Off, the apps are \(device.whenUnreachable.rawValue).")
            }
            HStack(spacing: Theme.Space.small) {
                Button("New profile") { (deviceToRenew, isRenewing) = (device, true) }.accessibilityLabel(
                    "New profile for \(device.name)")
                Button("Remove") { (deviceToRemove, isConfirming) = (device, true) }.accessibilityLabel(
                    "Remove \(device.name)")
            }
            .buttonStyle(.compact)
        }
    }

    private func addDevice() {
        guard let device = dns.addDevice(named: name, whenUnreachable: fallbackPolicy) else {
            error = dns.error
            return
        }
        name = ""
        downloadProfile(for: device, whenUnreachable: fallbackPolicy)
    }

    private func downloadProfile(for device: DNSDevice, whenUnreachable: WhenUnreachable) {
        let names = DNSNames(gate: gate.current, at: clock.currentMoment())
        let profile = dns.profile(
            for: device.id, whenUnreachable: whenUnreachable, endpoint: access.endpoint, names: names)
        error = dns.error
        if let profile { fileSaver.save(profile, named: DNSProfile.fileName, mediaType: DNSProfile.mediaType) }
    }
}
