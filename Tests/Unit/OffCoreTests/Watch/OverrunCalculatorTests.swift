import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

struct OverrunCalculatorTests {
    private func overrunMinutes(
        _ plans: [PlanSnapshot], _ usage: [UsageInterval], edit: (inout Records) -> Void = { _ in }
    ) -> Double {
        var records = Records()
        (records.plans, records.usage) = (plans, usage)
        edit(&records)
        return DayUsageSummarizer(records, calendar: DayCalendar(zone: .gmt)).usageSummary(of: day("2026-03-17"))
            .overrunMinutes
    }

    @Test func minutesBlockedByTwoRulesCountOnce() {
        let late = [use(.instagram, "2026-03-17 22:30", minutes: 60)]
        #expect(overrunMinutes([plan(sixRules)], late) == 40)
    }

    @Test func estimatedUsageIsNotOverrun() {
        let start = instant("2026-03-17T10:00:00Z")
        let estimate = UsageInterval(
            day: day("2026-03-17"), app: .app(.instagram), start: start, end: start + 3600, source: "firefox",
            isEstimated: true)
        #expect(overrunMinutes([plan(.halfHour)], [estimate, use(.instagram, "2026-03-17 19:00", minutes: 30)]) == 0)
    }

    @Test func planTightenedAtNoonIsNotRetroactive() {
        let tighter = PlanSnapshot(
            PlanDraft(.evening, apps: [.instagram]), createdAt: instant("2026-03-17T12:00:00Z"),
            effectiveFrom: day("2026-03-17"))
        let usage = [use(.instagram, "2026-03-17 09:00", minutes: 25), use(.instagram, "2026-03-17 11:58", minutes: 5)]
        #expect(overrunMinutes([plan(.halfHour), tighter], usage) == 3)
    }

    @Test func breakEndedAtNoonIsNotRetroactive() {
        let usage = [use(.instagram, "2026-03-17 09:00", minutes: 25), use(.instagram, "2026-03-17 14:00", minutes: 7)]
        let ended = BreakSnapshot(
            from: day("2026-03-14"), through: day("2026-03-16"), updatedAt: instant("2026-03-17T12:00:00Z"))
        #expect(overrunMinutes([plan(.evening)], usage) { $0.breaks = [ended] } == 7)
    }

    @Test func overrunUsesRecordedTimeZones() {
        let eveningInTokyo = [use(.instagram, "2026-03-17 10:00", minutes: 60)]
        func overrunMinutes(in zones: [String]) -> Double {
            self.overrunMinutes([plan(.evening)], eveningInTokyo) {
                $0.watches = [Watch(day: day("2026-03-17"), guardName: "Firefox", zones: zones)]
            }
        }
        #expect([["Asia/Tokyo"], ["UTC"], ["UTC", "Asia/Tokyo"]].map(overrunMinutes) == [0, 60, 0])
    }

    /// Uses the gate as the oracle, evaluated at the start of each minute with only the earlier usage.
    @Test(arguments: 1...12) func overrunEqualsMinutesBlockedByGate(seed: UInt64) {
        var random = SeededRandom(seed: seed)
        let apps: [SocialApp] = [.instagram, .youtube, .reddit]
        var rules = (0..<random.number(in: 1...4)).map { index in
            rule("rule \(index)", random.pick(apps)) { rule in
                let hours = window(random.pick(["06:00", "09:30", "20:00"]), random.pick(["12:00", "23:00", "05:00"]))
                rule.boundary = random.pick([
                    .anytime, .anytime, .windows([hours]), .closed([hours]), .after(hours.start),
                ])
                rule.dailyMinutes = random.pick([nil, 20, 45])
                rule.dailyOpens = random.pick([nil, nil, 2])
                rule.isWholePlan = index > 0 && random.nextBool(0.3)
            }
        }
        if random.nextBool(0.3) { rules[0].days = [.mon] }
        var start = instant("2026-03-17T04:00:00Z")
        var minutes: [UsageInterval] = []
        for _ in 0..<12 {
            start += 60 * Double(random.pick([1, 4, 30, 90, 100]))
            let app = random.pick(apps)
            for _ in 0..<random.number(in: 1...15) {
                minutes.append(
                    UsageInterval(
                        day: day("2026-03-17"), app: .app(app), start: start, end: start + 60, source: "extension"))
                start += 60
            }
        }
        let quiet = [QuietTime(start: minutes[10].start, end: minutes[10].start + 1800)]
        let plans = [plan(rules)]

        var blockedMinutes = 0
        var isOverOpens: [AppOrSite: Bool] = [:]
        for (index, minute) in minutes.enumerated() {
            let before = Array(minutes[..<index])
            let gate = Gate(timeline: PlanTimeline(versions: plans), usage: before, quietTimes: quiet)
            let now = DayCalendar(zone: .gmt).moment(at: minute.start)
            // The gate lets a started session continue, so the open limit is checked only when a session starts.
            if !before.contains(where: { $0.app == minute.app && minute.start.timeIntervalSince($0.end) <= 300 }) {
                isOverOpens[minute.app] = nil
                for rule in plans[0].draft.resolvedRules
                where rule.covers(minute.target) && rule.hours(at: now) == .open {
                    if UsageTotals(on: now.day, of: before.covered(by: rule)).opens >= rule.dailyOpens ?? .max {
                        isOverOpens[minute.app] = true
                    }
                }
            }
            let reason = GateEvaluator(gate, about: .target(minute.target)).evaluateAccess(at: now).reason
            if reason.closes || isOverOpens[minute.app] == true { blockedMinutes += 1 }
        }
        #expect(overrunMinutes(plans, minutes) { $0.quietTimes = quiet } == Double(blockedMinutes))
    }
}
