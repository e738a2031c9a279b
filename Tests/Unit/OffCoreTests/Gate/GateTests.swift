import Foundation
import Testing

@testable import OffFoundation
@testable import OffRules

@Suite struct GateTests {
    private func evaluateAccess(_ gate: Gate, _ at: String, in zone: String = "UTC", _ text: String = "instagram.com")
        -> String
    {
        let answer = gate.evaluate(.address(address(text)), at: moment(at, in: zone))
        return "\(answer.reason) \(answer.until.map { $0.instant.rfc3339(in: $0.zone) } ?? "never")"
    }

    private func gate(
        _ plans: PlanSnapshot..., breaks: [BreakSnapshot] = [], passes: [Pass] = [], usage: [UsageInterval] = []
    ) -> Gate {
        Gate(timeline: PlanTimeline(versions: plans, breaks: breaks), passes: passes, usage: usage)
    }

    @Test(arguments: [
        ("2026-03-18 18:59", "outsideHours 2026-03-18T19:00:00Z"),
        ("2026-03-18 19:00", "withinPlan 2026-03-18T21:00:00Z"),
        ("2026-03-18 21:00", "outsideHours 2026-03-19T19:00:00Z"),
    ])
    func windowIncludesStartAndExcludesEnd(at: String, expected: String) {
        #expect(evaluateAccess(gate(plan(.evening)), at) == expected)
    }

    @Test func windowWrapsMidnight() {
        let gate = gate(plan(.evening) { $0.boundary = .windows([window("22:00", "01:00")]) })
        #expect(evaluateAccess(gate, "2026-03-18 00:30") == "withinPlan 2026-03-18T01:00:00Z")
        #expect(evaluateAccess(gate, "2026-03-18 01:00") == "outsideHours 2026-03-18T22:00:00Z")
    }

    @Test func windowCrossingDayEndBelongsToStartDay() {
        func reason(_ boundary: TimeBoundary, _ at: String) -> GateReason {
            let now = DayCalendar(zone: .gmt, dayStart: time("00:00")).moment(at: moment(at).instant)
            return gate(plan(.evening) { ($0.days, $0.boundary) = ([.fri], boundary) }).evaluate(
                .app(.app(.instagram)), at: now
            ).reason
        }
        let late = [window("22:00", "01:00")]
        #expect(reason(.windows(late), "2026-03-20 00:30") == .outsideHours)
        #expect(reason(.windows(late), "2026-03-20 23:30") == .withinPlan)
        #expect(reason(.closed(late), "2026-03-20 00:30") == .withinPlan)
        #expect(reason(.closed(late), "2026-03-21 00:30") == .outsideHours)
        #expect(reason(.closed(late), "2026-03-21 01:00") == .restDay)
    }

    @Test func typedAppNameIsNormalizedOrRejected() {
        #expect(Gate.Request(typed: "instagrm") == nil)
        let question = Gate.Request(typed: " Instagram ")
        #expect(
            question.map { gate(plan(.evening)).evaluate($0, at: moment("2026-03-18 09:00")).reason } == .outsideHours)
    }

    @Test func afterBoundaryLastsUntilDayEnd() {
        #expect(evaluateAccess(gate(plan(.morningFocus)), "2026-03-18 02:00") == "withinPlan 2026-03-18T04:00:00Z")
        #expect(evaluateAccess(gate(plan(.morningFocus)), "2026-03-20 13:00") == "withinPlan 2026-03-23T04:00:00Z")
    }

    @Test func timeBeforeDayStartBelongsToPreviousDay() {
        #expect(evaluateAccess(gate(plan(.weekdayDetox)), "2026-03-21 02:00") == "outsideHours 2026-03-21T04:00:00Z")
        #expect(evaluateAccess(gate(plan(.weekdayDetox)), "2026-03-21 04:00") == "restDay 2026-03-23T04:00:00Z")
    }

    @Test func untilIsNilWhenDecisionNeverChanges() {
        #expect(evaluateAccess(gate(plan(.halfHour)), "2026-03-18 09:00") == "withinPlan never")
        #expect(
            evaluateAccess(gate(plan(.evening) { $0.boundary = .never }), "2026-03-18 09:00") == "outsideHours never")
        #expect(evaluateAccess(gate(), "2026-03-18 09:00") == "notCovered never")
    }

    @Test func untilAccountsForBreaksAndPendingChanges() {
        let planBreak = BreakSnapshot(from: day("2026-03-10"), through: day("2026-04-20"))
        #expect(
            evaluateAccess(gate(plan(.evening), breaks: [planBreak]), "2026-03-18 09:00")
                == "restDay 2026-04-21T04:00:00Z")
        #expect(
            evaluateAccess(gate(plan(.evening), plan(.sleep, from: "2026-03-19")), "2026-03-18 22:00")
                == "outsideHours 2026-03-19T07:00:00Z")
    }

    @Test func untilHandlesDaylightSavingTransitions() {
        let night = gate(plan(.evening) { $0.boundary = .windows([window("22:00", "01:30")]) })
        #expect(
            evaluateAccess(night, "2026-03-29 00:30", in: "Europe/London") == "withinPlan 2026-03-29T02:00:00+01:00")
        #expect(evaluateAccess(night, "2026-10-25 00:45", in: "Europe/London") == "outsideHours 2026-10-25T01:00:00Z")
    }

    @Test func minuteLimitIsSharedAndOverlapsCountOnce() {
        let plan = plan(.halfHour, apps: [.instagram, .x])
        let usage = [
            use(.instagram, "2026-03-18 06:00", minutes: 20), use(.x, "2026-03-18 06:10", minutes: 19),
            use(.reddit, "2026-03-18 07:00", minutes: 60),
        ]
        #expect(evaluateAccess(gate(plan, usage: usage), "2026-03-18 09:00") == "withinPlan never")
        let exhaustedUsage = usage + [use(.x, "2026-03-18 08:00", minutes: 1)]
        #expect(
            evaluateAccess(gate(plan, usage: exhaustedUsage), "2026-03-18 09:00") == "budgetSpent 2026-03-19T04:00:00Z")
    }

    @Test func openLimitAllowsCurrentSessionButBlocksNext() {
        let gate = gate(plan(.halfHour) { $0.dailyOpens = 1 }, usage: [use(.instagram, "2026-03-18 08:00", minutes: 2)])
        #expect(evaluateAccess(gate, "2026-03-18 08:07") == "withinPlan 2026-03-18T08:07:00.001Z")
        #expect(evaluateAccess(gate, "2026-03-18 08:08") == "opensSpent 2026-03-19T04:00:00Z")
    }

    @Test func passAllowsOneAppUntilExpiry() {
        let pass = Pass(
            target: Target(.app(.instagram)), start: instant("2026-03-18T09:00:00Z"),
            end: instant("2026-03-18T09:05:00Z")
        )
        let gate = gate(plan(.evening, apps: [.instagram, .x]), passes: [pass])
        #expect(evaluateAccess(gate, "2026-03-18 09:04") == "pass 2026-03-18T09:05:00Z")
        #expect(evaluateAccess(gate, "2026-03-18 09:04", "x.com") == "outsideHours 2026-03-18T19:00:00Z")
        #expect(evaluateAccess(gate, "2026-03-18 09:05") == "outsideHours 2026-03-18T19:00:00Z")
    }

    @Test func planStatusHeadlineNamesNextOpening() {
        #expect(PlanStatus(gate: gate(plan(.evening)), at: moment("2026-03-18 09:00")).headline == "Closed until 19:00")
        #expect(
            PlanStatus(gate: gate(plan(.evening)), at: moment("2026-03-18 22:00")).headline
                == "Closed until 19:00 tomorrow")
        #expect(
            PlanStatus(gate: gate(plan(.weekdayDetox)), at: moment("2026-03-18 09:00")).headline
                == "Closed until 04:00 on Saturday")
    }
}
