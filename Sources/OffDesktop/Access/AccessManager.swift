import Foundation
import Observation
import OffFoundation

/// Manages authentication: paired devices, invitations and the passcode.
///
/// Unauthenticated operations (`redeem`, `unlock`) throw instead of setting `error`, so that their failures are not
/// displayed to the owner.
@MainActor @Observable
package final class AccessManager {
    /// The paired devices, sorted from oldest to newest.
    package private(set) var devices: [DeviceSnapshot] = []
    /// The endpoint for other devices, or `nil` while Off listens on loopback only.
    package private(set) var endpoint: NetworkEndpoint?
    package private(set) var hasPasscode = false
    package private(set) var error: AccessError?
    /// The error from loading the records. All access is denied while it is set.
    package private(set) var failure: AccessError?

    private var invitations: [InvitationSnapshot] = []
    /// Extensions that a newer pairing appears to replace. Each returns to `devices` on its next request.
    @ObservationIgnored private var replaced: [DeviceSnapshot] = []
    private var unlockedBrowsers = UnlockedBrowsers()
    @ObservationIgnored private var passcodeHash: String?
    @ObservationIgnored private var unsavedLastSeenTimes: [RecordID: Date] = [:]
    @ObservationIgnored private var loadedVersion: Int?

    private let store: any AccessStore
    private let cryptography: any Cryptography
    private let encoder: any QREncoder
    private let clock: any WallClock

    package init(store: any AccessStore, services: AccessServices, clock: any WallClock) {
        self.store = store
        cryptography = services.cryptography
        encoder = services.encoder
        self.clock = clock
    }

    /// Whether every page, including the pause page, requires a session cookie.
    package var pagesRequireSignIn: Bool { hasPasscode || endpoint?.admitsOwner == false }

    package func devices(_ scope: DeviceScope) -> [DeviceSnapshot] { devices.filter { $0.scope == scope } }

    package func announce(_ endpoint: NetworkEndpoint?) { self.endpoint = endpoint }

    /// Reloads the records if the store version has changed, for example after the CLI revoked a device.
    package func load() {
        do {
            if try store.readVersion() != loadedVersion { try reloadState() }
            if failure != nil { failure = nil }
        } catch {
            failure = AccessError(error)
        }
    }

    private func performUpdate(_ write: () throws -> Void) -> Bool {
        error = .catching { try commitTransaction(write) }
        return error == nil
    }

    private func commitTransaction<Value>(_ write: () throws -> Value) throws(AccessError) -> Value {
        do {
            let result = try store.transaction(write)
            try reloadState()
            return result
        } catch {
            throw AccessError(error)
        }
    }

    private func reloadState() throws {
        let version = try store.readVersion()
        let stored = try store.loadDevices()
        replaced = Self.findReplacedDevices(among: stored)
        devices = stored.filter { !replaced.contains($0) }
        invitations = try store.loadInvitations()
        let hash = try store.loadPasscode()?.hash
        if hash != passcodeHash { lock() }
        (passcodeHash, hasPasscode, loadedVersion) = (hash, hash != nil, version)
    }
}

// MARK: Devices

extension AccessManager {
    /// Creates an invitation, and invalidates any earlier one with the same `scope`.
    package func createInvitation(_ scope: DeviceScope) -> Invitation? {
        let digitGroups = (0..<2).map { _ in Int(cryptography.randomNumber(below: 10_000)).padded(to: 4) }
        return storeInvitation(
            scope, code: digitGroups.joined(separator: " "), codeDigest: cryptography.digest(of: digitGroups.joined()))
    }

    /// Creates a browser invitation whose code and resulting token are valid only for the owner's account. The token
    /// needs this restriction because a browser sends its cookies to every port of a host.
    package func createOwnerInvitation() -> Invitation? {
        let code = cryptography.generateToken()
        return storeInvitation(.browser, code: code, codeDigest: computeOwnerDigest(of: code))
    }

    private func storeInvitation(_ scope: DeviceScope, code: String, codeDigest: String) -> Invitation? {
        let invitation = Invitation(
            scope: scope, code: code, secret: cryptography.generateToken(), createdAt: clock.now)
        let stored = InvitationSnapshot(
            scope: scope, codeDigest: codeDigest, secretDigest: cryptography.digest(of: invitation.secret),
            expiresAt: invitation.expiresAt)
        return performUpdate { try store.save(stored) } ? invitation : nil
    }

    /// Returns a prefixed digest that no plain digest can equal, so it matches only if the caller is the owner.
    private func computeOwnerDigest(of secret: String) -> String { "owner:" + cryptography.digest(of: secret) }

    /// Returns `false` if `invitation` has been used, replaced or withdrawn, or has expired.
    package func isOpen(_ invitation: Invitation) -> Bool {
        let digest = cryptography.digest(of: invitation.secret)
        return invitations.contains { $0.secretDigest == digest && $0.isOpen(at: clock.now) }
    }

    package func withdraw(_ invitation: Invitation) {
        if isOpen(invitation) { _ = performUpdate { try store.removeInvitation(for: invitation.scope) } }
    }

    /// Returns the pairing QR code, or `nil` if `endpoint` is `nil`.
    package func qrCode(for invitation: Invitation) -> QRCode? {
        endpoint.flatMap { encoder.encode(invitation.link(at: $0.address)) }
    }

    package func qrCode(for trust: NetworkEndpoint.CertificateDownload) -> QRCode? { encoder.encode(trust.address) }

    /// Exchanges the code or secret of an open invitation in `scopes` for a token.
    package func redeem(_ input: String, scopes: Set<DeviceScope>, name: String, isOwner: Bool = false)
        throws(AccessError) -> PairedDevice
    {
        let digits = input.filter { !$0.isWhitespace && $0 != "-" }
        let isNumericCode = digits.count == Invitation.codeDigitCount
        let digest = cryptography.digest(of: isNumericCode ? digits : input.trimmed)
        let paired: PairedDevice? = try commitTransaction {
            let open = try store.loadInvitations().filter { scopes.contains($0.scope) && $0.isOpen(at: clock.now) }
            if isOwner, let match = open.first(where: { $0.codeDigest == computeOwnerDigest(of: input) }) {
                try store.removeInvitation(for: match.scope)
                return try insertDevice(named: name, scope: match.scope, isForOwner: true)
            }
            if let match = open.first(where: { $0.accepts(digest: digest) }) {
                try store.removeInvitation(for: match.scope)
                return try insertDevice(named: name, scope: match.scope)
            }
            for var invitation in open where isNumericCode && invitation.remainingAttempts > 0 {
                invitation.remainingAttempts -= 1
                try store.save(invitation)
            }
            return nil
        }
        guard let paired else { throw .invalidCode }
        return paired
    }

    /// Pairs a device without an invitation. The user copies the returned token to the device.
    package func addDevice(named name: String, scope: DeviceScope) -> PairedDevice? {
        var paired: PairedDevice?
        return performUpdate { paired = try insertDevice(named: name, scope: scope) } ? paired : nil
    }

    @discardableResult
    package func revoke(_ id: RecordID) -> Bool {
        performUpdate {
            guard let device = try store.loadDevices().first(where: { $0.id == id }) else {
                throw AccessError.unknownDevice
            }
            try removeReplacedDevices(by: device)
            try store.removeDevice(id)
        }
    }

    /// Returns the device that has `token`, and updates its last-seen time in memory only.
    package func device(withToken token: String, isOwner: Bool = false) -> DeviceSnapshot? {
        let digests = [cryptography.digest(of: token)] + (isOwner ? [computeOwnerDigest(of: token)] : [])
        guard let device = (devices + replaced).first(where: { digests.contains($0.tokenDigest) }) else { return nil }
        let now = clock.now
        if !device.hasBeenUsed || replaced.contains(device) || abs(now.timeIntervalSince(device.lastSeenAt)) >= 60 {
            unsavedLastSeenTimes[device.id] = now.milliseconds == device.pairedAt.milliseconds ? now + 0.002 : now
        }
        return device
    }

    /// Persists the pending last-seen times, at most once a minute per device. Call it periodically.
    package func saveLastSeenTimes() {
        guard !unsavedLastSeenTimes.isEmpty else { return }
        defer { unsavedLastSeenTimes = [:] }
        // Write errors are ignored: a full disk must not deny access, and the next request causes a retry.
        try? commitTransaction {
            for var device in devices + replaced {
                guard let instant = unsavedLastSeenTimes[device.id] else { continue }
                device.lastSeenAt = instant
                try store.updateLastSeen(of: device)
            }
        }
    }

    private func insertDevice(named name: String, scope: DeviceScope, isForOwner: Bool = false) throws -> PairedDevice {
        guard try store.loadDevices().count < DeviceSnapshot.limit else { throw AccessError.tooManyDevices }
        let (token, now) = (cryptography.generateToken(), clock.now)
        let device = DeviceSnapshot(
            id: RecordID(), name: try DeviceSnapshot.normalizeName(from: name, scope: scope), scope: scope,
            pairedAt: now,
            lastSeenAt: now, tokenDigest: isForOwner ? computeOwnerDigest(of: token) : cryptography.digest(of: token))
        try removeReplacedDevices(by: device)
        try store.insert(device)
        return PairedDevice(device: device, token: token)
    }

    /// Deletes the hidden devices that `device` replaces, so that they neither accumulate nor reappear.
    private func removeReplacedDevices(by device: DeviceSnapshot) throws {
        for oldDevice in Self.findReplacedDevices(among: try store.loadDevices()) where oldDevice.isReplaced(by: device)
        {
            try store.removeDevice(oldDevice.id)
        }
    }

    /// - Parameter devices: The devices, sorted from oldest to newest.
    private static func findReplacedDevices(among devices: [DeviceSnapshot]) -> [DeviceSnapshot] {
        devices.enumerated().filter { devices.dropFirst($0 + 1).contains(where: $1.isReplaced) }.map(\.element)
    }
}

// MARK: Passcode

extension AccessManager {
    /// Sets or changes the passcode, and locks every browser.
    ///
    /// - Parameter current: The existing passcode, which is verified. Only the CLI, which can reset it, passes `nil`.
    @discardableResult
    package func setPasscode(_ passcode: String, repeated: String, current: String?) async -> Bool {
        do {
            guard passcode.count >= PasscodeSnapshot.lengths.lowerBound,
                passcode.fits(characterLimit: PasscodeSnapshot.lengths.upperBound)
            else { throw AccessError.invalidPasscode }
            guard passcode == repeated else { throw AccessError.passcodesDiffer }
            if let current { try await verifyPasscode(current) }
            let text = passcode.precomposedStringWithCanonicalMapping
            let hashTask = Task.detached { [cryptography] in cryptography.hash(passcode: text) }
            guard let hash = await hashTask.value else { throw AccessError.outOfMemory }
            return performUpdate { try store.setPasscode(PasscodeSnapshot(hash: hash)) }
        } catch {
            self.error = AccessError(error)
            return false
        }
    }

    @discardableResult
    package func removePasscode(current: String) async -> Bool {
        do {
            try await verifyPasscode(current)
            return resetPasscode()
        } catch {
            self.error = error
            return false
        }
    }

    /// Removes the passcode without verification. Only the CLI exposes this, because its user can already read the
    /// data.
    @discardableResult
    package func resetPasscode() -> Bool { performUpdate { try store.setPasscode(nil) } }

    /// Verifies `passcode`, and returns the session key that the browser sends with later requests.
    package func unlock(with passcode: String) async throws(AccessError) -> String {
        try await verifyPasscode(passcode)
        let key = cryptography.generateToken()
        unlockedBrowsers.add(digest: cryptography.digest(of: key), at: clock.now)
        return key
    }

    package func isUnlocked(by key: String?) -> Bool {
        guard hasPasscode else { return true }
        return key.map { unlockedBrowsers.contains(digest: cryptography.digest(of: $0), at: clock.now) } ?? false
    }

    /// Invalidates all session keys, so that every browser must enter the passcode again.
    package func lock() { unlockedBrowsers = UnlockedBrowsers() }

    /// Records the attempt as failed before verifying it, so that parallel attempts and restarts cannot bypass the
    /// delay.
    private func verifyPasscode(_ input: String) async throws(AccessError) {
        let attempt: (hash: String?, wait: Int) = try commitTransaction {
            guard var passcode = try store.loadPasscode() else { return (nil, 0) }
            let now = clock.now
            let wait = passcode.remainingDelaySeconds(at: now)
            if wait == 0 { passcode.failures += 1 }
            // If the clock was set back, the delay restarts instead of lasting until the stored time.
            passcode.lastFailureAt = wait == 0 ? now : min(now, passcode.lastFailureAt ?? now)
            try store.setPasscode(passcode)
            return (passcode.hash, wait)
        }
        guard let hash = attempt.hash else { return }
        guard attempt.wait == 0 else { throw .tooManyAttempts(seconds: attempt.wait) }
        let text = input.precomposedStringWithCanonicalMapping
        let verificationTask = Task.detached { [cryptography] in cryptography.isPasscode(text, hashedAs: hash) }
        guard await verificationTask.value else { throw .wrongPasscode }
        try commitTransaction {
            guard try store.loadPasscode()?.hash == hash else { throw AccessError.wrongPasscode }
            try store.setPasscode(PasscodeSnapshot(hash: hash))
        }
    }
}
