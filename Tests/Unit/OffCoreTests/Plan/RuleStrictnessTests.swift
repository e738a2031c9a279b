import Foundation
import Testing

@testable import OffFoundation
@testable import OffRules

@Suite struct RuleStrictnessTests {
    private typealias Edit = @Sendable (inout Rule) -> Void

    private let current = plan(.evening, apps: [.instagram, .youtube]) {
        ($0.feedsOnly, $0.sites, $0.days, $0.dailyMinutes) = (
            [.youtube], [domain("news.example.org")], Weekday.mondayToFriday, 30
        )
    }.firstRule

    private func isTighter(_ edit: Edit) -> Bool {
        var rules = current
        edit(&rules)
        return rules.allowsNoAccess(forbiddenBy: current, dayStart: time("04:00"))
    }

    @Test func restrictiveEditsAreTighter() {
        #expect(isTighter { $0.apps.append(.x) })
        #expect(isTighter { $0.feedsOnly = [] })
        #expect(isTighter { $0.sites = [domain("example.org")] })
        #expect(isTighter { $0.days = Weekday.everyDay })
        #expect(isTighter { $0.boundary = .windows([window("19:00", "20:00"), window("20:00", "21:00")]) })
        #expect(isTighter { ($0.boundary, $0.dailyMinutes) = (.never, nil) })
        #expect(isTighter { ($0.dailyMinutes, $0.dailyOpens, $0.isStrict) = (29, 3, true) })
    }

    @Test func permissiveEditsAreNotTighter() {
        #expect(!isTighter { $0.apps = [.youtube, .x] })
        #expect(!isTighter { $0.feedsOnly.append(.instagram) })
        #expect(!isTighter { $0.sites = [domain("m.news.example.org")] })
        #expect(!isTighter { $0.days.remove(.mon) })
        #expect(!isTighter { $0.boundary = .windows([window("18:59", "19:30")]) })
        #expect(!isTighter { $0.dailyMinutes = nil })
        #expect(!isTighter { $0.dailyMinutes = 31 })
    }

    /// Uses the gate as the oracle: over one week, a tighter rule must allow nothing that the original rule blocks.
    @Test func tighterRuleNeverAllowsBlockedAddress() {
        var random = SeededRandom(seed: 3)
        let addresses = ["youtube.com/shorts/1", "youtube.com/watch", "x.com", "a.example.org", "example.org"].map(
            address)
        let moments = (0..<(7 * 8)).map {
            DayCalendar(zone: .gmt).moment(at: instant("2026-03-16T04:30:00Z") + Double($0) * 10_800)
        }
        let usage = (16...22).map { use(.youtube, "2026-03-\($0) 04:00", minutes: 20) }
        func allowed(by rules: Rule) -> [Bool] {
            let gate = Gate(timeline: PlanTimeline(versions: [plan(.evening) { $0 = rules }]), usage: usage)
            return moments.flatMap { now in
                addresses.map {
                    gate.target(for: .address($0), at: now).map {
                        GateEvaluator(gate, about: .target($0)).evaluateAccess(at: now).reason.decision
                    } != .block
                }
            }
        }
        let plans = (0..<60).map { _ in randomRules(&random) }.map { (rules: $0, allowed: allowed(by: $0)) }
        var tighterPairs = 0
        for old in plans {
            #expect(old.rules.allowsNoAccess(forbiddenBy: old.rules, dayStart: time("04:00")))
            for new in plans
            where new.rules != old.rules && new.rules.allowsNoAccess(forbiddenBy: old.rules, dayStart: time("04:00")) {
                tighterPairs += 1
                #expect(zip(new.allowed, old.allowed).allSatisfy { !$0 || $1 })
            }
        }
        #expect(tighterPairs > 30)
    }

    private func randomRules(_ random: inout SeededRandom) -> Rule {
        var rules = Rule()
        let hour = random.number(in: 0...7) * 3
        rules.apps = random.pick([[.youtube], [.youtube, .x]])
        rules.feedsOnly = random.pick([[], [.youtube]])
        rules.sites = random.pick([[], [domain("a.example.org")], [domain("example.org")]])
        rules.days = random.pick([Weekday.everyDay, Weekday.mondayToFriday])
        let span = TimeWindow(start: ClockTime(hour: hour), end: ClockTime(hour: hour + random.pick([3, 9])))
        rules.boundary = random.pick([
            .never, .anytime, .after(ClockTime(hour: hour)), .windows([span]), .closed([span]),
        ])
        rules.exceptions = random.pick([[], [], [domain("youtube.com/shorts")]])
        rules.dailyMinutes = random.pick([nil, 15, 30])
        return rules
    }
}
