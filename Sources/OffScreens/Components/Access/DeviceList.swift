import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Lists the paired devices of `scope`, each with its last-seen time and a Remove button.
struct DeviceList: View {
    @Environment(AccessManager.self) private var access
    @Environment(ClockManager.self) private var clock
    @Environment(WatchManager.self) private var watch
    @Environment(\.reload) private var reload
    @State private var deviceToRemove: DeviceSnapshot?
    @State private var isConfirming = false
    @State private var error: AccessError?

    let scope: DeviceScope

    init(scope: DeviceScope) { self.scope = scope }

    var body: some View {
        if !access.devices(scope).isEmpty {
            VStack(spacing: Theme.Space.medium) {
                ForEach(access.devices(scope), content: row)
                if let error { ErrorNotice(error) }
            }
            .alert("Remove this device?", isPresented: $isConfirming, presenting: deviceToRemove) { device in
                Button("Keep", role: .cancel) {}
                Button("Remove", role: .destructive) { removeDevice(device) }
            } message: { device in
                Text("\(device.name) loses access at once, until you pair it again.")
            }
        }
    }

    private func removeDevice(_ device: DeviceSnapshot) {
        error = watch.remove(device, from: access, at: clock.currentMoment()) ? nil : access.error
        reload()
    }

    private func row(for device: DeviceSnapshot) -> some View {
        HStack(spacing: Theme.Space.medium) {
            IconBadge(icon)
            TitleAndDetail(device.name, detail: device.formatLastUse(seenAt: clock.now.instant))
            Button("Remove") { (deviceToRemove, isConfirming) = (device, true) }
                .buttonStyle(.compact)
                .fixedSize()
                .accessibilityLabel("Remove \(device.name)")
        }
    }

    private var icon: Icon {
        switch scope {
        case .browser: .phone
        case .guard: .puzzle
        case .automation: .bolt
        }
    }
}
