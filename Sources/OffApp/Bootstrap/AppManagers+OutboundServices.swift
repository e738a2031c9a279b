import OffCore
import OffDesktop
import OffFoundation
import OffInsight

extension AppManagers {
    func outboundService(_ kind: OutboundService.Kind) -> OutboundService? {
        func makeService<Manager>(of manager: Manager?, to destination: (Manager) -> String?) -> OutboundService? {
            manager.map { OutboundService(kind: kind, destination: destination($0)) }
        }
        return switch kind {
        case .ai: makeService(of: ai) { $0.consent == nil ? nil : $0.recipient }
        case .sync: makeService(of: sync) { $0.status?.location }
        case .ntfy: makeService(of: reminder) { $0.ntfyHost }
        case .devices: makeService(of: access) { $0.endpoint?.address }
        case .dns: makeService(of: dns) { $0.setup.isOn ? $0.setup.upstream?.host ?? "This computer’s resolver" : nil }
        case .articleIndex: makeService(of: library) { $0.index?.address.serviceName }
        case .analytics: makeService(of: analytics) { $0.isSending ? $0.host : nil }
        case .purchases: makeService(of: paywall) { $0.supporter == nil ? nil : $0.host }
        }
    }
}
