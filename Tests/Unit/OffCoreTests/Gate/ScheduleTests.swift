import Foundation
import OffShield
import Testing

@testable import OffFoundation
@testable import OffRules

/// Tests the compiled schedule. Tests/EndToEnd/Browser/Guard compares the extension's lookups with the gate.
struct ScheduleTests {
    private func schedule(_ timeline: PlanTimeline, at now: Moment) -> Schedule {
        Schedule(Gate(timeline: timeline), at: now)
    }

    @Test func scheduleSplitsDayIntoPeriods() {
        let periods = schedule(PlanTimeline(versions: [plan(.evening)]), at: moment("2026-03-18 09:00")).periods
        #expect(periods.prefix(3).map(\.state) == [.closed, .open, .closed])
        #expect(
            periods.prefix(4).map { $0.start.rfc3339() } == [
                "2026-03-18T04:00:00Z", "2026-03-18T19:00:00Z", "2026-03-18T21:00:00Z", "2026-03-19T04:00:00Z",
            ])
    }

    @Test(arguments: ["UTC", "America/New_York", "Europe/London", "Australia/Lord_Howe"])
    func periodsMatchGateAcrossPlanChangesBreaksAndDST(zone: String) throws {
        let timeline = PlanTimeline(
            versions: [
                plan(.morningFocus),
                plan(.evening, from: "2026-03-20") {
                    ($0.boundary, $0.dailyMinutes) = (.windows([window("22:00", "01:30")]), 5)
                },
            ], breaks: [BreakSnapshot(from: day("2026-03-23"), through: day("2026-03-24"))])
        let now = moment("2026-03-07 09:00", in: zone)
        let schedule = schedule(timeline, at: now)
        let reasons: [Hours: GateReason] = [
            .rest: .restDay, .open: .withinPlan, .closed: .outsideHours,
        ]

        #expect(schedule.plans.count == 2)
        #expect(schedule.periods.dropFirst().map(\.start) == schedule.periods.dropLast().map(\.end))
        for period in schedule.periods {
            let instants = stride(from: period.start, to: period.end, by: 14_400) + [period.end - 0.001]
            let moments = instants.map(now.calendar.moment(at:))
            let answers = moments.map { Gate(timeline: timeline).evaluate(.app(.app(.instagram)), at: $0).reason }
            #expect(answers.allSatisfy { $0 == reasons[period.state] }, "\(period)")
            #expect(moments.allSatisfy { $0.day == period.day })
            #expect(period.plan == (period.day < day("2026-03-20") ? 0 : 1))
        }
    }

    @Test func scheduleEndsWithRegularWeekAfterLongBreak() {
        let planBreak = BreakSnapshot(from: day("2026-03-19"), through: day("2026-09-01"))
        let timeline = PlanTimeline(versions: [plan(.halfHour)], breaks: [planBreak])
        #expect(schedule(timeline, at: moment("2026-03-18 09:00")).periods.suffix(7).allSatisfy { $0.state == .open })
    }

    @Test func eachRuleHasTrackListingItsTargets() {
        let schedule = schedule(PlanTimeline(versions: [plan(sixRules)]), at: moment("2026-03-18 09:00"))
        #expect(
            schedule.targets.map(\.id) == [
                "news.example", "youtube.com/shorts", "reddit.com/r/swift", "tiktok", "instagram", "youtube", "reddit",
            ])
        #expect(schedule.tracks.map { $0.plans.map(\.rule) } == sixRules.map { [$0.name] })
        #expect(schedule.otherRules[2].plans[0].targets == ["youtube.com/shorts", "youtube"])
        #expect(schedule.otherRules[3].plans[0].targets == ["news.example", "reddit"])
        #expect(schedule.otherRules[4].plans[0].targets.count == 7)
    }

    @Test func scheduleWithoutPlanHasOnlyRestPeriods() {
        let schedule = schedule(PlanTimeline(), at: moment("2026-03-18 09:00"))
        #expect(schedule.plans.isEmpty && schedule.periods.count == 29)
        #expect(schedule.periods.allSatisfy { $0.state == .rest && $0.plan == nil })
    }
}
