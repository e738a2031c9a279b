import Foundation
import Observation
import OffFoundation

/// Manages the DNS guard's setup and tracks incoming lookups. It stores the time of a lookup but never its name.
@MainActor @Observable
package final class DNSManager {
    private static let maximumSelfTestCount = 20

    package private(set) var setup = DNSSetup()
    package private(set) var error: DNSError?
    /// The error from loading the setup. No lookup is answered while it is set.
    package private(set) var failure: DNSError?
    /// The error that prevents the configured plain DNS listener from running.
    package private(set) var listenerError: DNSError?
    /// Whether the CLI has detected that no server is running.
    private var isStopped = false

    private var tests: [DNSSelfTest] = []
    @ObservationIgnored private var unsavedLookups: [DNSClient: Date] = [:]
    @ObservationIgnored private var devicesByDigest: [String: RecordID] = [:]
    @ObservationIgnored private var loadedVersion: Int?

    private let store: any DNSStore
    private let services: DNSServices
    private let clock: any WallClock

    package init(store: any DNSStore, services: DNSServices, clock: any WallClock) {
        self.store = store
        self.services = services
        self.clock = clock
    }

    /// Reloads the setup if the store version has changed, for example after the CLI revoked a device.
    package func reloadIfChanged() {
        let version = store.readVersion()
        guard version != loadedVersion else { return }
        var stored = DNSSetup()
        failure = .catching { stored = try store.loadSetup() }
        for (client, instant) in unsavedLookups { stored[lastLookupOf: client] = instant }
        (setup, loadedVersion) = (stored, version)
        devicesByDigest = Dictionary(stored.devices.map { (services.cryptography.digest(of: $0.secret), $0.id) }) { $1 }
    }

    package func report(listenerError: DNSError?) {
        if self.listenerError != listenerError { self.listenerError = listenerError }
    }

    private func change(_ edit: (inout DNSSetup) throws -> Void) -> Bool {
        error = .catching { try store.change(edit) }
        reloadIfChanged()
        return error == nil
    }
}

// MARK: Setting up

extension DNSManager {
    package func addDevice(named name: String, whenUnreachable: WhenUnreachable) -> DNSDevice? {
        let isAdded = change { setup in
            guard setup.devices.count < DNSDevice.limit else { throw DNSError.tooManyDevices }
            guard
                let name = try? DeviceSnapshot.normalizeName(
                    from: name.trimmed.isEmpty ? "My phone" : name, scope: .browser)
            else { throw DNSError.deviceNameTooLong }
            setup.devices.append(
                DNSDevice(
                    id: RecordID(), name: name.makeUniqueName(among: setup.devices.map(\.name)),
                    whenUnreachable: whenUnreachable,
                    secret: services.cryptography.generateToken()))
        }
        return isAdded ? setup.devices.last : nil
    }

    @discardableResult
    package func revoke(_ id: RecordID) -> Bool {
        change { setup in
            guard setup.devices.contains(where: { $0.id == id }) else { throw DNSError.unknownDevice }
            setup.devices.removeAll { $0.id == id }
        }
    }

    /// This computer's private network address, with an unprivileged port.
    package var suggestedAddress: DNSAddress? {
        services.localAddresses().compactMap { DNSAddress("\($0):6353") }.first(where: \.isPrivate)
    }

    /// Parses and saves both addresses. An empty `address` disables plain DNS, and an empty `upstream` selects the
    /// system resolver.
    @discardableResult
    package func set(address: String, upstream: String) -> Bool {
        func parseAddress(_ text: String) throws -> DNSAddress? {
            guard !text.trimmed.isEmpty else { return nil }
            guard let address = DNSAddress(text) else { throw DNSError.invalidAddress(text) }
            return address
        }
        return change { setup in
            setup.upstream = try parseAddress(upstream)
            guard let address = try parseAddress(address) else {
                setup.forwarding = nil
                return
            }
            guard address.isPrivate else { throw DNSError.addressNotPrivate(address) }
            guard setup.upstream != nil else { throw DNSError.upstreamNeeded }
            guard setup.upstream != address else { throw DNSError.upstreamIsOff }
            guard setup.forwarding?.address != address else { return }
            if let listenError = services.probeListener(address) { throw listenError }
            setup.forwarding = DNSForwarding(address: address, lastExport: setup.forwarding?.lastExport)
        }
    }

    /// Removes all devices and disables plain DNS.
    @discardableResult
    package func turnOff() -> Bool {
        error = .catching(store.remove)
        reloadIfChanged()
        return error == nil
    }

    /// - Parameter whenUnreachable: The new fallback behaviour, or `nil` to keep the device's current one.
    package func profile(
        for id: RecordID, whenUnreachable: WhenUnreachable?, endpoint: NetworkEndpoint?, names: DNSNames
    ) -> Data? {
        var profile: Data?
        let succeeded = change { setup in
            guard let index = setup.devices.firstIndex(where: { $0.id == id }) else { throw DNSError.unknownDevice }
            guard let endpoint, endpoint.isEncrypted else { throw DNSError.needsEncryption }
            if let whenUnreachable { setup.devices[index].whenUnreachable = whenUnreachable }
            setup.devices[index].lastExport = DNSConfigurationExport(address: endpoint.address, sites: names.sites)
            setup.exportedSites.formUnion(names.sites)
            profile = try DNSProfile(device: setup.devices[index], address: endpoint.address, domains: names.domains)
                .data()
        }
        return succeeded ? profile : nil
    }

    package func text(of recipe: DNSRecipe, whenUnreachable: WhenUnreachable, names: DNSNames) -> String? {
        var text: String?
        let succeeded = change { setup in
            guard let address = setup.forwarding?.address else { throw DNSError.notListening }
            text = try recipe.makeConfiguration(
                for: names.domains, to: address, otherwise: whenUnreachable == .open ? setup.upstream : nil)
            setup.forwarding?.lastExport = DNSConfigurationExport(address: address.description, sites: names.sites)
            setup.exportedSites.formUnion(names.sites)
        }
        return succeeded ? text : nil
    }

    /// Returns a message for each profile or recipe that no longer matches the plan or the server address.
    package func listOutdatedExports(endpoint: NetworkEndpoint?, names: DNSNames) -> [String] {
        func describeMismatch(of lastExport: DNSConfigurationExport?, at address: String?) -> String? {
            guard let lastExport else { return nil }
            if let address, address != lastExport.address {
                return "looks for Off at \(lastExport.address), and Off is now at \(address)"
            }
            if lastExport.hasErasedSites == true { return "can still name sites from before the erase" }
            let missing = names.sites.subtracting(lastExport.sites).sorted()
            return missing.isEmpty
                ? nil : "lacks \(missing.count > 3 ? missing.count.counting("site") : missing.listed())"
        }
        let profiles = setup.devices.compactMap { device in
            describeMismatch(of: device.lastExport, at: endpoint?.address).map {
                "The profile of \(device.name) \($0). Install a new one."
            }
        }
        let recipe = describeMismatch(of: setup.forwarding?.lastExport, at: setup.forwarding?.address.description)
        return profiles + (recipe.map { ["Your resolver’s recipe \($0). Give it a new one."] } ?? [])
    }
}

// MARK: Lookups

extension DNSManager {
    package func findClient(withSecret secret: String) -> DNSClient? {
        devicesByDigest[services.cryptography.digest(of: secret)].map(DNSClient.device)
    }

    /// Records the lookup time in memory only.
    package func recordLookup(of host: String, by client: DNSClient) {
        let now = clock.now
        if let index = tests.firstIndex(where: { $0.host == host && $0.client == nil }) { tests[index].client = client }
        guard setup[lastLookupOf: client].map({ abs(now.timeIntervalSince($0)) >= 60 }) ?? true else { return }
        (setup[lastLookupOf: client], unsavedLookups[client]) = (now, now)
    }

    /// Persists the pending lookup times, at most once a minute per client. Call it periodically.
    package func saveLookups() {
        guard !unsavedLookups.isEmpty else { return }
        // Write errors are ignored: a full disk must not stop responses, and a later lookup causes a retry.
        try? store.change { setup in
            for (client, instant) in unsavedLookups { setup[lastLookupOf: client] = instant }
        }
        unsavedLookups = [:]
    }

    package func markServerStopped() { isStopped = true }

    /// One guard per device, plus one for the forwarding resolver.
    package var guards: [Protection.Guard] {
        let phones = setup.devices.map {
            Protection.Guard(name: "DNS on \($0.name)", lastSeenAt: $0.lastLookupAt, isStopped: isStopped)
        }
        guard let forwarding = setup.forwarding else { return phones }
        let lastLookup = listenerError == nil ? forwarding.lastLookupAt : nil
        return phones + [
            Protection.Guard(name: "DNS through your resolver", lastSeenAt: lastLookup, isStopped: isStopped)
        ]
    }

    /// Returns whether a lookup arrived recently. Phones query only while an app is active, so gaps of hours are
    /// normal.
    package func areLookupsArriving(at now: Moment) -> Bool { Protection(guards, at: now).state == .on }

    package func name(of client: DNSClient) -> String {
        setup.devices.first { .device($0.id) == client }?.name ?? "your resolver"
    }

    /// Returns display text such as "No lookup has arrived yet" or "Last lookup 5 minutes ago".
    package func lastLookup(by client: DNSClient, seenAt now: Date) -> String {
        setup[lastLookupOf: client].map { "Last lookup \($0.ago(seenAt: now))" } ?? "No lookup has arrived yet"
    }

    /// Starts a self-test, and returns the host name that the browser must resolve.
    package func startSelfTest() -> String {
        let host = "\(RecordID().description.lowercased()).\(DNSSelfTest.zone)"
        tests = tests.suffix(Self.maximumSelfTestCount - 1) + [DNSSelfTest(host: host, startedAt: clock.now)]
        return host
    }

    package func outcome(ofSelfTest host: String, at now: Date) -> DNSSelfTest.Outcome {
        tests.first { $0.host == host }?.outcome(at: now) ?? .neverArrived
    }
}
