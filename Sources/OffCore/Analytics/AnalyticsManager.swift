import Foundation
import Observation
import OffFoundation
import OffStorage

/// Records which screens and features are used. It stores and sends nothing without consent.
@MainActor @Observable
package final class AnalyticsManager {
    package static let eventLimit = 1000
    private static let batchSize = 100
    private static let secondsBetweenAttempts: TimeInterval = 300

    /// The recorded events, sorted from newest to oldest.
    package private(set) var events: [AnalyticsSnapshot] = []
    package private(set) var sendingError: AnalyticsError?
    package private(set) var error: AnalyticsError?
    /// The upload task that is in progress, if any.
    @ObservationIgnored package private(set) var delivery: Task<Void, Never>?

    private var consent = AnalyticsConsent()
    private let store: any AnalyticsStore
    private let settings: any SettingsStore
    private let service: (any AnalyticsService)?
    private let clock: any WallClock
    @ObservationIgnored private var failedAt: Date?

    package init(
        store: any AnalyticsStore, settings: any SettingsStore, service: (any AnalyticsService)?, clock: any WallClock
    ) {
        self.store = store
        self.settings = settings
        self.service = service
        self.clock = clock
    }

    package var isRecording: Bool { consent.isRecording }
    package var isSending: Bool { sending != nil }
    /// The host that receives events, or `nil` if no app id is configured.
    package var host: String? { service?.host }

    package var observedData: [ChangeSource] { [.setting(.analytics)] }

    package func load() {
        error = .catching(reloadState)
    }

    package func record(_ event: AnalyticsEvent) {
        guard isRecording else { return }
        performUpdate {
            // Another process may have withdrawn the consent.
            guard isRecording else { return }
            try store.add(event, at: clock.now, delivery: isSending ? .waiting : .local, keeping: Self.eventLimit)
        }
        startDeliveryIfDue()
    }

    /// Turning recording off also withdraws the consent to send.
    @discardableResult
    package func setRecording(_ isOn: Bool) -> Bool {
        performUpdate { if isOn != isRecording { try replaceConsent(with: AnalyticsConsent(isRecording: isOn)) } }
    }

    /// Only events recorded from now on are sent.
    @discardableResult
    package func setSending(_ isOn: Bool) -> Bool {
        performUpdate {
            guard isRecording, isOn != isSending, let service else { return }
            let sending = isOn ? AnalyticsConsent.Sending(recipient: service.recipient) : nil
            try replaceConsent(with: AnalyticsConsent(isRecording: true, sending: sending))
        }
    }

    /// Deletes all events and regenerates the installation id, so that later events cannot be linked to earlier ones.
    @discardableResult
    package func erase() -> Bool {
        performUpdate {
            try store.removeAll()
            var updatedConsent = consent
            updatedConsent.sending?.installation = UUID()
            try replaceConsent(with: updatedConsent)
        }
    }

    private var sending: AnalyticsConsent.Sending? {
        isRecording && consent.sending?.recipient == service?.recipient ? consent.sending : nil
    }

    private func replaceConsent(with consent: AnalyticsConsent) throws {
        try store.updatePendingEvents(through: .max, as: .local)
        try settings.set(consent, for: .analytics, at: clock.now)
        (sendingError, failedAt) = (nil, nil)
    }

    private func startDeliveryIfDue() {
        guard isSending, delivery == nil else { return }
        if let failedAt, abs(clock.now.timeIntervalSince(failedAt)) < Self.secondsBetweenAttempts { return }
        delivery = Task {
            while await sendOldestBatch() {}
            delivery = nil
        }
    }

    /// Returns whether to send another batch. The consent is reloaded for each batch.
    private func sendOldestBatch() async -> Bool {
        let batch = events.filter { $0.delivery == .waiting }.suffix(Self.batchSize)
        guard let service, let sending, let newestEvent = batch.first else { return false }
        do {
            try await service.send(batch.reversed().map(\.event), from: sending.installation)
            (sendingError, failedAt) = (nil, nil)
            return performUpdate { try store.updatePendingEvents(through: newestEvent.id, as: .sent) }
        } catch {
            (sendingError, failedAt) = (error, clock.now)
            if case .analyticsRefused = error {
                performUpdate { try store.updatePendingEvents(through: newestEvent.id, as: .local) }
            }
            return false
        }
    }

    @discardableResult
    private func performUpdate(_ write: () throws -> Void) -> Bool {
        error = .catching {
            consent = try settings.value(for: .analytics) ?? AnalyticsConsent()
            try write()
            try reloadState()
        }
        return error == nil
    }

    private func reloadState() throws {
        consent = try settings.value(for: .analytics) ?? AnalyticsConsent()
        events = try store.loadEvents()
    }
}
