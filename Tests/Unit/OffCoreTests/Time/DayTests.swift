import Foundation
import Testing

@testable import OffFoundation
@testable import OffRules

@Suite struct DayTests {
    @Test(arguments: [
        "2026-02-29", "2026-13-01", "2026-3-1", "2026-03-18 ", "18/03/2026", "", "0001-01-01", "2100-02-29",
    ])
    func dayRejectsInvalidDateText(text: String) { #expect(Day(text) == nil) }

    @Test func weekRunsMondayToSunday() {
        #expect(day("2026-03-22").weekday == .sun)
        #expect(day("2026-03-22").week == day("2026-03-16")...day("2026-03-22"))
        #expect(day("1969-12-28").weekday == .sun)
    }

    @Test func dayMatchesFoundationCalendar() {
        var calendar = Calendar(identifier: .gregorian)
        calendar.timeZone = .gmt
        var random = SeededRandom(seed: 1)
        for _ in 0..<3000 {
            let day = Day(number: random.number(in: -25_000...370_000))
            let parts = calendar.dateComponents(
                [.year, .month, .day, .weekday], from: Date(milliseconds: day.number * 86_400_000))
            #expect([day.month.year, day.month.number, day.dayOfMonth] == [parts.year, parts.month, parts.day])
            #expect((day.weekday.index + 1) % 7 + 1 == parts.weekday)
            #expect(Day(day.description) == day)
        }
    }

    @Test(arguments: [
        ("2026-03-17 01:30", "2026-03-16"), ("2026-03-17 03:59", "2026-03-16"), ("2026-03-17 04:00", "2026-03-17"),
    ])
    func dayStartsAtFourByDefault(at: String, expected: String) { #expect(moment(at).day == day(expected)) }

    @Test func repeatedDSTHourBelongsToOneDay() {
        let calendar = DayCalendar(zone: zone("America/New_York"))
        let intervals = ["2026-11-01T01:30:00-04:00", "2026-11-01T01:30:00-05:00"].flatMap {
            UsageInterval.split(
                .app(.x), from: instant($0), to: instant($0) + 600, source: "extension", calendar: calendar)
        }
        #expect(
            AppUsage.aggregate(intervals) == [
                AppUsage(day: day("2026-10-31"), app: .app(.x), minutes: 20, opens: 2, isEstimated: false)
            ])
    }

    @Test func usageIsSplitAtDayBoundary() {
        let intervals = UsageInterval.split(
            .app(.x), from: instant("2026-03-17T03:45:00Z"), to: instant("2026-03-17T04:20:00Z"), source: "extension",
            calendar: DayCalendar(zone: .gmt))
        let usageSummary = AppUsage.aggregate(intervals)
        #expect(usageSummary.map(\.day) == [day("2026-03-16"), day("2026-03-17")])
        #expect(usageSummary.map(\.minutes) == [15, 20])
        #expect(usageSummary.map(\.opens) == [1, 0])
    }

    @Test(arguments: ["America/New_York", "Europe/London", "Australia/Lord_Howe", "Asia/Kathmandu", "America/Santiago"])
    func dayIsConstantUntilNextTransition(name: String) {
        var random = SeededRandom(seed: 2)
        let calendar = DayCalendar(zone: zone(name), dayStart: ClockTime(minute: random.number(in: 0...12) * 30))
        var now = calendar.moment(at: instant("2026-01-01T00:00:17Z"))
        while now.day < day("2027-01-01") {
            let next = now.next()
            #expect(next.instant > now.instant)
            #expect(calendar.moment(at: next.instant - 0.001).day == now.day)
            #expect(abs(next.day - now.day) <= 1)
            now = next
        }
    }

    @Test func rfc3339PreservesMillisecondsAndOffset() {
        #expect(instant("2026-03-18T19:00:00.250999+01:00").rfc3339() == "2026-03-18T18:00:00.250Z")
        #expect(instant("2026-03-18T18:00:00Z").rfc3339(in: zone("America/St_Johns")) == "2026-03-18T15:30:00-02:30")
        #expect(Date(rfc3339: "2026-03-18T19:00:00") == nil)
    }
}
