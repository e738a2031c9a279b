import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffServer

/// Answers DNS queries according to the plan, over HTTPS through `routes` and over UDP and TCP if configured.
@MainActor
package final class DNSGuard {
    let dns: DNSManager
    var deviceRateLimit = RateLimit<DNSClient>()

    private let managers: AppManagers
    private let upstream = Upstream()
    private var listener: PlainListener?
    private var beforeLookup: (@MainActor () -> Void)?

    /// Returns `nil` if the DNS guard feature is disabled.
    package init?(_ managers: AppManagers) {
        guard let dns = managers.dns else { return nil }
        self.dns = dns
        self.managers = managers
    }

    /// - Parameter beforeLookup: Refreshes the managers. It is called before each UDP or TCP query.
    package func start(beforeLookup: @escaping @MainActor () -> Void) {
        self.beforeLookup = beforeLookup
        tick()
    }

    package func stop() {
        listener?.stop()
        (listener, beforeLookup) = (nil, nil)
        dns.saveLookups()
    }

    /// Rebinds the listener if the configured address changed or the last bind failed. Call it about once a second.
    package func tick() {
        guard beforeLookup != nil else { return }
        dns.saveLookups()
        dns.reloadIfChanged()
        let configuredAddress = dns.setup.forwarding?.address
        guard configuredAddress != listener?.address else { return dns.report(listenerError: nil) }
        listener?.stop()
        listener = nil
        guard let configuredAddress else { return }
        dns.report(
            listenerError: .catching {
                listener = try PlainListener(at: configuredAddress) { [weak self] query in
                    self?.beforeLookup?()
                    return await self?.makeResponse(to: query, from: .forwarder).bytes(answering: query)
                }
            })
    }

    func makeResponse(to query: Query, from client: DNSClient) async -> DNSResponse {
        guard query.errorResponse == nil, let question = query.question else {
            return query.errorResponse ?? .malformed
        }
        // Managers that failed to load are empty, and an empty plan would allow every app.
        guard managers.bootstrap.error == nil else { return .failed }
        let names = DNSNames(gate: managers.gate.current, at: managers.clock.currentMoment(), setup: dns.setup)
        let verdict = names.evaluateHost(on: question.host)
        if verdict != .refused { dns.recordLookup(of: question.host, by: client) }
        switch verdict {
        case .refused: return .refused
        case .closed(let zone): return .noSuchName(zone: zone)
        case .open(let zone): return await upstream.resolve(question, in: zone, of: dns.setup.upstream)
        }
    }
}

extension DNSServices {
    package static let desktop = DNSServices(
        cryptography: SodiumCryptography(), localAddresses: { LocalNetwork.addresses },
        probeListener: { address in .catching { _ = try PlainListener.sockets(at: address) } })
}
