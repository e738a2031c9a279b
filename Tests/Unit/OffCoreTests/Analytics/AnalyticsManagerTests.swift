import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffStorage

@MainActor @Suite struct AnalyticsManagerTests {
    private let database = MockDatabase()
    private let store = MockAnalyticsStore()
    private let service = MockAnalyticsService()
    private let clock = MockClock(now: Date(milliseconds: 1_773_847_200_000))

    private func makeManager(sendingTo service: MockAnalyticsService?) -> AnalyticsManager {
        let analytics = AnalyticsManager(
            store: store, settings: MockSettingsStore(database), service: service, clock: clock)
        analytics.load()
        return analytics
    }

    private func makeSendingManager() -> AnalyticsManager {
        let analytics = makeManager(sendingTo: service)
        analytics.setRecording(true)
        analytics.setSending(true)
        return analytics
    }

    private func record(_ screen: AnalyticsEvent.Screen, with analytics: AnalyticsManager) async {
        analytics.record(.viewed(screen))
        await analytics.delivery?.value
    }

    @Test func recordIsIgnoredWithoutConsent() async {
        let analytics = makeManager(sendingTo: service)
        analytics.setSending(true)
        await record(.home, with: analytics)
        #expect(store.loadEvents().isEmpty && service.received.isEmpty && !analytics.isSending)
    }

    @Test func sendingRequiresSeparateConsentAndSkipsEarlierEvents() async {
        let analytics = makeManager(sendingTo: service)
        analytics.setRecording(true)
        await record(.home, with: analytics)
        #expect(service.received.isEmpty)
        analytics.setSending(true)
        await record(.library, with: analytics)
        #expect(service.received.map(\.event) == [.viewed(.library)])
        #expect(analytics.events.map(\.delivery) == [.sent, .local])
    }

    @Test func consentIsScopedToRecipientAndNotPortable() {
        #expect(makeSendingManager().isSending)
        #expect(!makeManager(sendingTo: MockAnalyticsService(recipient: "someone else")).isSending)
        #expect(!makeManager(sendingTo: nil).isSending)
        #expect(database.records.settings.map(\.isPortable) == [false])
    }

    @Test func queuedEventsAreSentOnceInOrderAfterOutage() async {
        let analytics = makeSendingManager()
        service.failure = .analyticsUnreachable(reason: "Offline.")
        await record(.home, with: analytics)
        service.failure = nil
        await record(.library, with: analytics)
        #expect(service.received.isEmpty, "it backs off")
        clock.now += 300
        await record(.article, with: analytics)
        #expect(service.received.map(\.event.name) == ["Screen.home", "Screen.library", "Screen.article"])
        #expect(analytics.sendingError == nil)
    }

    @Test func rejectedEventsAreNotRetried() async {
        let analytics = makeSendingManager()
        service.failure = .analyticsRefused(status: 400)
        await record(.home, with: analytics)
        #expect(analytics.events.map(\.delivery) == [.local])
        #expect(analytics.sendingError == .analyticsRefused(status: 400))
    }

    @Test func withdrawingConsentCancelsQueuedEvents() async {
        let analytics = makeSendingManager()
        analytics.record(.viewed(.home))
        analytics.setRecording(false)
        await record(.library, with: analytics)
        analytics.setRecording(true)
        #expect(service.received.isEmpty && !analytics.isSending)
        #expect(analytics.events.map(\.delivery) == [.local])
    }

    @Test func eraseClearsEventsAndRotatesInstallationID() async {
        let analytics = makeSendingManager()
        await record(.home, with: analytics)
        analytics.erase()
        #expect(analytics.events.isEmpty)
        await record(.home, with: analytics)
        #expect(Set(service.received.map(\.installation)).count == 2)
    }

    @Test(arguments: [true, false]) func storeRetainsNewestEventsAndUpdatesOnlyQueuedOnes(sqlite: Bool) throws {
        let store: any AnalyticsStore = sqlite ? SQLiteAnalyticsStore(try Database.inMemory()) : MockAnalyticsStore()
        for delivery in [AnalyticsSnapshot.DeliveryState.waiting, .local, .waiting, .waiting] {
            try store.add(.did(.planSaved), at: clock.now, delivery: delivery, keeping: 3)
        }
        try store.updatePendingEvents(through: 3, as: .sent)
        #expect(try store.loadEvents().map(\.delivery) == [.waiting, .sent, .local])
        try store.removeAll()
        try store.add(.viewed(.pause), at: clock.now, delivery: .local, keeping: 3)
        #expect(try store.loadEvents() == [.init(id: 5, at: clock.now, event: .viewed(.pause), delivery: .local)])
    }
}
