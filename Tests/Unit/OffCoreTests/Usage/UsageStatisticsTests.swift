import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffDesktop
@testable import OffFoundation
@testable import OffRules

@MainActor
struct UsageStatisticsTests {
    private func app(with intervals: [UsageInterval], plans: [PlanSnapshot] = [plan(.evening)]) throws -> TestApp {
        let app = TestApp(plans: plans)
        try Storage.mock(app.database).usage.add(intervals)
        app.managers.refresh()
        return app
    }

    private func summarySentence(on date: String, in app: TestApp) -> String? {
        app.managers.watch.usageSummary(of: day(date))?.sentence
    }

    private func summary(of app: TestApp, through lastDay: Day? = nil) throws -> UsageSummary? {
        try app.managers.usage.readSummary(
            days: 7, through: lastDay, watched: app.managers.watch.watchedDays, plans: app.managers.plan.timeline,
            at: app.now)?.get()
    }

    @Test func daySummaryReportsMinutesOutsideHours() throws {
        let app = try app(with: [
            use(.instagram, "2026-03-17 18:45", minutes: 30), use(.instagram, "2026-03-17 20:43", minutes: 22),
            use(.tiktok, "2026-03-17 12:00", minutes: 60), use(.instagram, "2026-03-16 10:00", minutes: 5),
            use(.instagram, "2026-03-15 19:00", minutes: 1.6), use(.instagram, "2026-03-14 19:00", minutes: 0.2),
        ])
        #expect(summarySentence(on: "2026-03-17", in: app) == "Off measured 52 minutes, 20 of them beyond your plan.")
        #expect(summarySentence(on: "2026-03-16", in: app) == "Off measured 5 minutes, all beyond your plan.")
        #expect(summarySentence(on: "2026-03-15", in: app) == "Off measured 1 minute.")
        #expect(summarySentence(on: "2026-03-14", in: app) == "Off measured less than a minute.")
        #expect(summarySentence(on: "2026-03-18", in: app) == nil)
    }

    @Test func restDayHasNoOverrun() throws {
        let app = try app(with: [use(.instagram, "2026-03-15 10:00", minutes: 40)], plans: [plan(.weekdayDetox)])
        #expect(summarySentence(on: "2026-03-15", in: app) == "Off measured 40 minutes.")
    }

    @Test func weekSummaryAggregatesByDayAppAndHour() throws {
        let optionalSummary = try summary(
            of: app(with: [
                use(.instagram, "2026-03-17 18:45", minutes: 40), use(.reddit, "2026-03-17 19:15", minutes: 20),
                use(.instagram, "2026-03-12 07:00", minutes: 10), use(.reddit, "2026-03-11 07:00", minutes: 90),
            ]))
        let week = try #require(optionalSummary)
        #expect(week.days == day("2026-03-12")...day("2026-03-18"))
        #expect(week.days.map { week.minutes[$0] } == [10, 0, 0, 0, 0, 50, nil])
        #expect(week.apps.map(\.app) == [.app(.instagram), .app(.reddit)])
        #expect(week.apps.map(\.minutes) == [50, 20] && week.apps.map(\.opens) == [2, 1])
        #expect([7, 18, 19].map { week.minutesByHour[$0] } == [10, 15, 35])
        #expect(week.peakHour == time("19:00"))
        #expect(week.minutes.average == 10 && week.previousMinutes.average == 90)
        #expect(week.earlier == day("2026-03-11") && week.later == nil)
    }

    @Test func summaryPagingSkipsPeriodsWithoutUsage() throws {
        let app = try app(with: [use(.x, "2019-05-01 10:00", minutes: 10), use(.x, "2021-08-20 10:00", minutes: 25)])
        let latest = try #require(try summary(of: app))
        #expect(latest.days.upperBound == day("2021-08-20") && latest.minutes.average == 25 && latest.later == nil)
        let earlier = try #require(try summary(of: app, through: latest.earlier))
        #expect(earlier.minutes.average == 10 && earlier.earlier == nil && earlier.later == day("2021-08-26"))
        #expect(try summary(of: TestApp()) == nil)
    }

    @Test func averageCountsZeroForWatchedDaysAndShortGaps() {
        let first = day("2026-03-02")
        let once = [use(.x, "2026-03-04 10:00", minutes: 42)]
        #expect(DailyMinutes(once, watched: Set(first...(first + 6))).average == 6)
        #expect(DailyMinutes(once + [use(.x, "2026-03-12 10:00", minutes: 3)]).average == 5)
        #expect(DailyMinutes(once + [use(.x, "2026-03-13 10:00", minutes: 2)]).average == 22)
        #expect(DailyMinutes([]).average == nil)
    }

    @Test func summaryUsesLimitInEffectOnEachDay() throws {
        let plans = [
            plan(.halfHour), plan(.halfHour, from: "2026-03-16") { ($0.dailyMinutes, $0.days) = (20, [.mon, .tue]) },
        ]
        let week = try #require(
            try summary(of: app(with: [use(.instagram, "2026-03-17 10:00", minutes: 9)], plans: plans)))
        #expect(week.days.map { week.limitUsages[0].limits[$0] } == [30, 30, 30, 30, 20, 20, nil])
    }

    @Test func durationFormatIsAbbreviated() {
        let minutes: [Double] = [0, 0.3, 52.4, 59.6, 125]
        #expect(minutes.map(\.durationText) == ["0 min", "under 1 min", "52 min", "1 h", "2 h 5 min"])
    }
}
