import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffPhone
@testable import OffRules
@testable import OffShield

@MainActor
struct PhoneWidgetTests {
    private func loadEntries(of phone: TestPhone, zone: TimeZone = .gmt) -> [WidgetEntry] {
        WidgetTimeline.entries(in: phone.files, from: phone.clock.now, zone: zone)
    }

    /// Writes the timeline once, and compares it with the refreshed Home state before, at and between its entries.
    @Test(arguments: [Scenario.afterBrokenDay, .severalRules, .onABreak, .changePending])
    func widgetTimelineMatchesHomeForOneWeek(scenario: Scenario) async throws {
        let phone = try TestPhone(scenario)
        phone.canBlock = false
        let managers = try phone.managers
        managers.quiet.start(minutes: 45, plans: managers.plan.timeline, at: managers.clock.now)
        await phone.app.prepareForBackground()
        let (start, dates) = (phone.clock.now, loadEntries(of: phone).map(\.date))
        let end = try #require(dates.last)
        #expect(end > start + 6 * 86_400)

        let intermediateDates = stride(from: 0, to: end.timeIntervalSince(start), by: 11_113).map { start + $0 }
        for instant in (dates.flatMap { [$0 - 1, $0] } + intermediateDates).sorted()
        where (start..<end).contains(instant) {
            phone.clock.now = instant
            managers.bootstrap.tick(managers)
            let (entry, status) = (loadEntries(of: phone)[0], managers.gate.status(at: managers.clock.now))
            #expect([entry.headline, entry.detail] == [status.headline, status.detail], "at \(instant)")
            #expect(entry.streak == managers.stats.streakMetrics.current, "at \(instant)")
            #expect(entry.isCheckedIn == managers.checkIn.hasCheckedInToday, "at \(instant)")
        }
    }

    @Test func widgetLinksToCheckInUntilCheckedIn() async throws {
        let phone = try TestPhone(.firstDay)
        await phone.app.prepareForBackground()
        #expect(
            loadEntries(of: phone)[0].headline == "Closed until 19:00" && loadEntries(of: phone)[0].link == "check-in")
        await phone.app.handleReminderResponse("yes", delivered: phone.clock.now)
        #expect(loadEntries(of: phone)[0].streak == 1 && loadEntries(of: phone)[0].link == "home")
    }

    @Test func widgetShowsFallbackWhenTimelineIsMissingOrStale() async throws {
        let phone = try TestPhone(.firstDay)
        #expect(loadEntries(of: phone).map(\.headline) == ["Open Off"])
        await phone.app.prepareForBackground()
        #expect(
            loadEntries(of: phone, zone: try #require(TimeZone(identifier: "Asia/Tokyo"))).map(\.headline) == [
                "Open Off"
            ])

        try ShieldStore(phone.files).save(ReachedLimit(day: phone.managers.clock.today.number, scopes: [], minutes: 30))
        #expect(loadEntries(of: phone)[0].headline == "Limit reached")
        phone.clock.now += 86_400
        #expect(loadEntries(of: phone)[0].headline == "Closed until 19:00")
        phone.clock.now += 7 * 86_400
        #expect(loadEntries(of: phone).map(\.headline) == ["Open Off"])
    }
}
