import Foundation
import Observation
import OffFoundation

/// Manages the TLS listener for phones, and renews its certificate when it nears expiry or the addresses change.
@MainActor @Observable
package final class NetworkManager {
    /// The source that decides whether the listener is open.
    package enum Control: Sendable {
        case settings
        /// A command-line option opened the listener, and it stays open.
        case command
    }

    /// `nil` if there is no managed listener: in a CLI command, in the demo, behind a proxy or with an external
    /// certificate.
    package private(set) var control: Control?
    /// The listener's endpoint, or `nil` while it is closed.
    package private(set) var endpoint: NetworkEndpoint?
    /// The certificate authority, or `nil` until the listener first opens.
    package private(set) var authority: CertificateAuthority?
    package private(set) var setup = PhoneSetup()
    package private(set) var error: PhoneAccessError?

    @ObservationIgnored private var listener: (any NetworkListener)?
    @ObservationIgnored private var onChange: @MainActor (NetworkEndpoint?) -> Void = { _ in }
    @ObservationIgnored private var certificate: ServerCertificate?
    @ObservationIgnored private var openAddresses: [String] = []

    private let store: any NetworkStore
    private let issuer: any CertificateIssuer
    private let clock: any WallClock

    package init(store: any NetworkStore, issuer: any CertificateIssuer, clock: any WallClock) {
        self.store = store
        self.issuer = issuer
        self.clock = clock
    }

    package var isOn: Bool { control == .command || (control == .settings && setup.isOn) }

    /// Opens `listener` immediately if `isOn` is `true`.
    package func start(
        _ listener: any NetworkListener, control: Control,
        onChange: @escaping @MainActor (NetworkEndpoint?) -> Void = { _ in }
    ) {
        (self.listener, self.control, self.onChange) = (listener, control, onChange)
        error = .catching { setup = try store.loadSetup() ?? PhoneSetup() }
        tick()
    }

    package func stop() {
        control = nil
        close()
        listener = nil
    }

    /// Turning off succeeds even if the setting cannot be saved. Turning on requires a successful save.
    package func turn(on: Bool) {
        guard control == .settings else { return }
        var updatedSetup = setup
        updatedSetup.isOn = on
        error = .catching { try store.save(updatedSetup) }
        if error == nil || !on { setup = updatedSetup }
        if isOn { tick() } else { close() }
    }

    /// Handles address and clock changes, and retries after a failure. Call it about once a second.
    package func tick() {
        guard isOn, let listener else { return }
        let addresses = listener.addresses.filter { PrivateRange.bytes(of: $0) != nil }
        let certificateAddresses = addresses + ["127.0.0.1"]
        let validCertificate = certificate.flatMap {
            $0.terms.isValid(for: certificateAddresses, at: clock.now) ? $0 : nil
        }
        guard endpoint == nil || validCertificate == nil || addresses != openAddresses else { return }
        let failure = PhoneAccessError.catching {
            let name = CertificateAuthority.makeLocalName(forHost: listener.hostName)
            let currentAuthority = try store.loadAuthority { try issuer.makeAuthority(named: name) }
            let serverCertificate =
                try (currentAuthority == authority ? validCertificate : nil)
                ?? issuer.issue(.init(addresses: certificateAddresses, at: clock.now), by: currentAuthority)
            if currentAuthority != authority { authority = currentAuthority }
            (certificate, openAddresses) = (serverCertificate, addresses)
            publishEndpoint(try listener.open(on: addresses, with: serverCertificate, by: currentAuthority))
        }
        if failure != nil { close() }
        if failure != error { error = failure }
    }

    private func close() {
        listener?.close()
        publishEndpoint(nil)
    }

    private func publishEndpoint(_ new: NetworkEndpoint?) {
        guard new != endpoint else { return }
        endpoint = new
        onChange(new)
    }
}

// MARK: The guided steps

extension NetworkManager {
    /// Marks `step` and all earlier steps as complete. `install` is accepted only if it is the current step, because
    /// previously configured phones report it on every launch.
    package func notice(_ step: PhoneStep, on kind: PhoneKind? = nil) {
        guard isOn, !setup.isDone(step), step != .install || setup.step == .install else { return }
        updateSetup { ($0.step, $0.kind) = (PhoneStep(rawValue: step.rawValue + 1), kind ?? $0.kind) }
    }

    package func choose(_ kind: PhoneKind) { updateSetup { $0.kind = kind } }

    package func restartSetup() { updateSetup { $0.step = .download } }

    /// Save errors are ignored, because only the displayed progress would be lost.
    private func updateSetup(_ change: (inout PhoneSetup) -> Void) {
        change(&setup)
        try? store.save(setup)
    }
}
