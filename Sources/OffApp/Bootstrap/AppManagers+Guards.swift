import OffCore
import OffDesktop

extension AppManagers {
    /// Returns the guards that are configured on this device.
    func guards() -> [Protection.Guard] {
        if let shield, shield.isSetUp {
            // While iOS rejects the plan, earlier callbacks are no evidence that the guard works.
            return [
                Protection.Guard(
                    name: "Screen Time", lastSeenAt: shield.enforcementError == nil ? shield.lastCallbackAt : nil)
            ]
        }
        let extensions = `guard` == nil ? [] : access?.devices(.guard) ?? []
        return extensions.filter { !watch.isDisconnected($0, today: clock.today) }.map {
            Protection.Guard(name: $0.name, lastSeenAt: $0.hasBeenUsed ? $0.lastSeenAt : nil)
        } + (dns?.guards ?? [])
    }
}
