import Foundation
import Observation
import OffFoundation

/// Manages the user's supporter status. It sends no request before a checkout or a restore.
@MainActor @Observable
package final class PaywallManager {
    private static let secondsBetweenChecks: TimeInterval = 24 * 3600
    private static let secondsBetweenAttempts: TimeInterval = 3600

    package private(set) var supporter: SupporterSnapshot?
    package private(set) var isChecking = false
    package private(set) var error: PaywallError?

    private let store: any PaywallStore
    private let service: any PurchaseService
    private let clock: any WallClock
    @ObservationIgnored private var attemptedAt: Date?

    package init(store: any PaywallStore, service: any PurchaseService, clock: any WallClock) {
        self.store = store
        self.service = service
        self.clock = clock
    }

    package var isSupporter: Bool { supporter?.entitlement?.isActive == true }
    package var host: String { service.host }
    /// The checkout URL, or `nil` until `beginCheckout` or a restore has stored a supporter id.
    package var checkoutLink: URL? { supporter.map { service.checkoutLink(for: $0.id) } }

    /// Returns whether `theme` is available. Colour themes are the only paid feature.
    package func unlocks(_ theme: ColorTheme) -> Bool { theme == .standard || isSupporter }

    package func load() {
        error = .catching { supporter = try store.loadSupporter() }
    }

    /// Returns the checkout URL. The supporter id is stored first, so that a payment cannot go to a lost id.
    package func beginCheckout() -> URL? {
        error = .catching {
            if try store.loadSupporter() == nil {
                try store.save(SupporterSnapshot(id: UUID().uuidString.lowercased(), entitlement: nil))
            }
            supporter = try store.loadSupporter()
        }
        return error == nil ? checkoutLink : nil
    }

    /// Refreshes the entitlement. On failure the last successful response is kept.
    @discardableResult
    package func check() async -> Bool {
        guard let supporter else { return false }
        return await refreshEntitlement(about: supporter.id, isRestoring: false)
    }

    /// Refreshes an active subscription once a day, or once an hour after a failure. Other statuses are not polled.
    package func checkIfDue() async {
        guard let entitlement = supporter?.entitlement, case .active = entitlement.status,
            abs(clock.now.timeIntervalSince(entitlement.checkedAt)) >= Self.secondsBetweenChecks
        else { return }
        if let attemptedAt, abs(clock.now.timeIntervalSince(attemptedAt)) < Self.secondsBetweenAttempts { return }
        await check()
    }

    /// Adopts the supporter id in `text`. An id without an active purchase never replaces the current one.
    @discardableResult
    package func restore(id text: String) async -> Bool {
        guard let id = UUID(uuidString: text.trimmed) else {
            error = .invalidSupporterID(text.trimmed)
            return false
        }
        return await refreshEntitlement(about: id.uuidString.lowercased(), isRestoring: true)
    }

    private func refreshEntitlement(about id: String, isRestoring: Bool) async -> Bool {
        guard !isChecking else { return false }
        (isChecking, attemptedAt) = (true, clock.now)
        defer { isChecking = false }
        do {
            // An unstructured task is used, so that leaving the screen does not cancel the request and report a
            // failure.
            let entitlement = try await Task { try await service.entitlement(of: id, at: clock.now) }.value
            guard entitlement.isActive || !isRestoring else { throw PaywallError.noPurchaseFound }
            // The response is discarded if the id was erased during the request.
            if try isRestoring || store.loadSupporter()?.id == id {
                try store.save(SupporterSnapshot(id: id, entitlement: entitlement))
            }
            supporter = try store.loadSupporter()
            error = nil
        } catch {
            self.error = PaywallError(error)
        }
        return error == nil
    }
}
