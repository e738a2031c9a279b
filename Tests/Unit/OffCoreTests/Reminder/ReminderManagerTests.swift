import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffStorage

@MainActor @Suite struct ReminderManagerTests {
    private let database = MockDatabase()
    private let secrets = MockSecretStore()
    private let desktop = MockReminderService()
    private let phone = MockReminderService()
    private let checkIn = Reminder(
        title: "Time to check in", text: "How was today? It takes a few seconds.", asksForCheckIn: true)

    /// Returns a new manager on the shared stores, which simulates a restart.
    private func manager(notifier: (any Notifier)? = nil) -> ReminderManager {
        let services = ReminderServices(notifier: notifier ?? desktop, ntfy: phone)
        let manager = ReminderManager(store: MockSettingsStore(database), secrets: secrets, services: services)
        manager.load()
        return manager
    }

    private func moment(_ instant: String, in zone: String = "Europe/London") throws -> Moment {
        let zone = try #require(TimeZone(identifier: zone))
        return DayCalendar(zone: zone).moment(at: try #require(Date(rfc3339: "2026-\(instant):00Z")))
    }

    private func turnOn(at time: ClockTime = ClockTime(hour: 21)) throws {
        manager().change(at: try moment("03-01T09:00")) { ($0.showsNotification, $0.time) = (true, time) }
    }

    /// Calls `sendDue` at each UTC time in `instants` and returns the cumulative notification counts.
    private func counts(at instants: String..., in zone: String = "Europe/London") async throws -> [Int] {
        var counts: [Int] = []
        for instant in instants {
            await manager().sendDue(hasCheckedIn: false, newInsightWeek: nil, at: try moment(instant, in: zone))
            counts.append(desktop.delivered.count)
        }
        return counts
    }

    @Test func nothingIsSentWithoutEnabledChannel() async throws {
        #expect(try await counts(at: "03-02T21:00") == [0])
        let manager = manager()
        #expect(await !manager.sendTest())
        #expect(manager.error == .noChannel)
    }

    @Test func reminderIsSentOncePerDayAcrossRestarts() async throws {
        try turnOn()
        let counts = try await counts(at: "03-02T20:59", "03-02T21:00", "03-03T03:59", "03-03T20:59", "03-03T21:00")
        #expect(counts == [0, 1, 1, 1, 2])
        #expect(desktop.delivered.first == checkIn)
    }

    @Test func reminderIsSkippedAfterCheckIn() async throws {
        try turnOn()
        await manager().sendDue(hasCheckedIn: true, newInsightWeek: nil, at: try moment("03-02T21:00"))
        #expect(desktop.delivered.isEmpty)
    }

    @Test func missedRemindersDoNotAccumulate() async throws {
        try turnOn()
        #expect(try await counts(at: "03-06T08:00", "03-12T23:30", "03-12T23:40") == [0, 1, 1])
    }

    @Test func eastwardZoneChangeSendsOnceAtLocalTime() async throws {
        try turnOn()
        #expect(try await counts(at: "03-02T21:00") == [1])
        #expect(try await counts(at: "03-03T11:59", "03-03T12:00", "03-03T21:00", in: "Asia/Tokyo") == [1, 2, 2])
    }

    @Test func westwardZoneChangeDoesNotRepeatReminder() async throws {
        try turnOn()
        #expect(try await counts(at: "03-03T12:00", in: "Asia/Tokyo") == [1])
        #expect(try await counts(at: "03-03T21:00", "03-04T21:00") == [1, 2])
    }

    @Test func skippedOrRepeatedDSTTimeSendsOnce() async throws {
        try turnOn(at: ClockTime(hour: 1, minute: 30))
        #expect(try await counts(at: "03-29T00:59", "03-29T01:00", "03-29T01:30") == [0, 1, 1])
        #expect(try await counts(at: "10-25T00:29", "10-25T00:30", "10-25T01:30") == [1, 2, 2])
    }

    @Test func remindersResumeAfterClockRollback() async throws {
        try turnOn()
        #expect(try await counts(at: "12-01T21:00", "03-02T21:00") == [1, 2])
    }

    @Test func enablingAfterReminderTimeDefersToTomorrow() async throws {
        manager().change(at: try moment("03-02T22:00")) { $0.showsNotification = true }
        #expect(try await counts(at: "03-02T22:01", "03-03T21:00") == [0, 1])
    }

    @Test func insightIsAnnouncedOnceAndMergedWithDailyReminder() async throws {
        try turnOn()
        let days = [("02", false, "02-23"), ("03", true, "02-23"), ("09", true, "03-02"), ("10", false, "03-02")]
        for (day, hasCheckedIn, week) in days {
            await manager().sendDue(
                hasCheckedIn: hasCheckedIn, newInsightWeek: Day("2026-\(week)"), at: try moment("03-\(day)T21:00"))
        }
        let combinedReminder = Reminder(
            title: checkIn.title, text: checkIn.text + "\nA new weekly insight is waiting in Off.", asksForCheckIn: true
        )
        #expect(desktop.delivered == [combinedReminder, .insight, checkIn])
    }

    @Test(arguments: [(NetworkError.unreachable(host: "x"), 1), (.timedOut(host: "x", after: .seconds(10)), 0)])
    func onlyDefinitelyUndeliveredReminderIsRetried(failure networkError: NetworkError, expectedDeliveryCount: Int)
        async throws
    {
        try turnOn()
        let manager = manager()
        manager.connectNtfy(address: "https://ntfy.test/topic", token: "", at: try moment("03-01T09:00"))
        phone.failure = .network(networkError)
        await manager.sendDue(hasCheckedIn: false, newInsightWeek: nil, at: try moment("03-02T21:00"))
        #expect(manager.failures == [.ntfy: .network(networkError)])
        phone.failure = nil
        await manager.sendDue(hasCheckedIn: false, newInsightWeek: nil, at: try moment("03-02T21:04"))
        #expect(phone.delivered.isEmpty)
        await manager.sendDue(hasCheckedIn: false, newInsightWeek: nil, at: try moment("03-02T21:05"))
        #expect(phone.delivered.count == expectedDeliveryCount)
        #expect(desktop.delivered.count == 1)
    }

    @Test func reminderIsNotSentWhenLogWriteFails() async throws {
        try turnOn()
        database.writeError = .diskFull(path: "data")
        #expect(try await counts(at: "03-02T21:00") == [0])
    }

    @Test func tokenIsNotSentToDifferentServer() async throws {
        let (manager, now) = (manager(), try moment("03-01T09:00"))
        manager.connectNtfy(address: "https://one.test/a", token: "tk_1", at: now)
        manager.change(at: now) { $0.ntfy = NtfyTopic("https://one.test/b") }
        await manager.sendTest()
        #expect(phone.lastToken == "tk_1")
        manager.change(at: now) { $0.ntfy = NtfyTopic("https://two.test/b") }
        await manager.sendTest()
        #expect(phone.lastToken == nil)
        #expect(manager.ntfyHost == "two.test")
    }

    @Test(arguments: ["", "topic", "https://ntfy.test", "https://ntfy.test/a b", "ftp://x/a", "https://me:pw@x.test/a"])
    func invalidTopicAddressIsRejected(address: String) throws {
        let manager = manager()
        #expect(!manager.connectNtfy(address: address, token: "", at: try moment("03-01T09:00")))
        #expect(manager.error == .invalidTopic)
    }

    @Test func schedulingNotifierReceivesUpcomingDaysAndDropsTodayAfterCheckIn() async throws {
        try turnOn(at: ClockTime(hour: 1))
        let system = Scheduler()
        let manager = manager(notifier: system)
        await manager.sendDue(hasCheckedIn: false, newInsightWeek: nil, at: try moment("03-02T10:00"))
        #expect(await system.pending.prefix(2).map(\.date.description) == ["2026-03-03", "2026-03-04"])
        await manager.sendDue(hasCheckedIn: true, newInsightWeek: nil, at: try moment("03-02T10:00"))
        #expect(await system.pending.first?.date.description == "2026-03-04")
    }
}

private actor Scheduler: SchedulingNotifier {
    var pending: [PlannedReminder] = []

    func deliver(_ reminder: Reminder) { Issue.record("It should have been given this ahead of time.") }
    func replacePending(with reminders: [PlannedReminder]) { pending = reminders }
}
