import Foundation
import OffShield
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules

/// Checks that the shields match the gate whenever the phone is in use. After a lost callback, they must match again by
/// the next callback or app launch.
@MainActor
struct ShieldPropertyTests {
    private nonisolated static let seeds: Range<UInt64> =
        0..<(ProcessInfo.processInfo.environment["OFF_FULL"] == nil ? 12 : 240)

    @Test(arguments: seeds) func shieldsMatchGateDecision(seed: UInt64) throws {
        var simulation = try PhoneSimulation(seed: seed)
        for step in 0..<120 {
            simulation.step()
            guard simulation.hasMissedCallback || simulation.phone.closed == simulation.expected else {
                let mismatches = simulation.phone.closed.symmetricDifference(simulation.expected).sorted()
                Issue.record(
                    "step \(step), \(simulation.phone.clock.now.rfc3339()): \(mismatches) after \(simulation.eventLog.suffix(6))"
                )
                return
            }
            #expect(simulation.phone.shield.enforcementError == nil)
        }
        #expect(simulation.phone.screenTime.peakActivityCount <= 17)
    }
}

/// Simulates several days of random user actions under a random plan.
@MainActor
private struct PhoneSimulation {
    /// The start times and zones. All but the last are one or two days before a daylight saving transition.
    private static let starts = [
        ("2026-03-28 09:00", "Europe/London"), ("2026-10-24 09:00", "Europe/London"),
        ("2026-03-07 15:00", "America/New_York"), ("2026-10-31 15:00", "America/New_York"),
        ("2026-04-03 20:00", "Australia/Lord_Howe"), ("2026-06-10 09:00", "Asia/Kolkata"),
    ]
    private static let apps: [SocialApp] = [.instagram, .tiktok, .youtube, .reddit, .x, .bluesky]
    private static let sites = ["news.example", "forum.example"].map(domain)

    let phone: SimulatedPhone
    private(set) var eventLog: [String] = []
    private var random: SeededRandom
    private let wholeApps: Set<SocialApp>
    private let injectsFailures: Bool
    /// If `true`, the time zone never changes, because iOS and Off would then assign some minutes to different Days.
    private let generatesUsage: Bool
    /// The usage that Off cannot read from Screen Time. It is passed to the gate to compute the expected shields.
    private var actualUsage: [UsageInterval] = []
    private var delayedCallbacks: [SimulatedScreenTime.Callback] = []
    private var missedEdge = false
    private var missedLimit = false

    var hasMissedCallback: Bool { missedEdge || missedLimit }

    init(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let (start, zone) = Self.starts[Int(seed) % Self.starts.count]
        injectsFailures = seed / 6 % 2 == 1
        generatesUsage = seed % 4 == 1 || seed % 5 == 3
        wholeApps = Set(Self.apps.filter { _ in random.nextBool(0.3) })
        let count = [1, 20, 3, 2, 6][Int(seed) % 5]
        let rules = (0..<count).map { [generatesUsage] in Self.rule("r\($0)", &random, onlyMinutes: generatesUsage) }
        let breakDay = moment(start).day + random.number(in: 2...5)
        let rule = DayRule(
            dayStart: time(random.pick(["04:00", "00:00", "02:30"])), zone: random.nextBool(0.2) ? zone : nil)
        phone = try SimulatedPhone(
            at: start, zone: zone, plans: [plan(rules)], breaks: [BreakSnapshot(from: breakDay, through: breakDay)],
            days: DaySettings(first: rule), wholeApps: wholeApps)
        self.random = random
    }

    var expected: Set<String> {
        var gate = phone.managers.gate.current
        (gate.minutesReached, gate.usage) = ([], gate.usage + actualUsage)
        let now = phone.now
        let selectedApps = phone.shield.coverage?.entries.filter(\.isCovered).map(\.app) ?? []
        return Set(
            selectedApps.filter { app in
                let isWhole = wholeApps.contains { app == .app($0) }
                let reason = GateEvaluator(gate, about: .target(Target(app, isFeed: isWhole ? nil : false)))
                    .evaluateAccess(at: now)
                    .reason
                // The only documented difference from the gate is that a pause confirmation lasts 15 minutes.
                let hasConfirmedPause = gate.pauseConfirmations.contains {
                    $0.target.app == app && now.instant < $0.at + 900
                }
                return reason.closes || (reason == .pauseFirst && !hasConfirmedPause)
            }.map(\.description))
    }

    mutating func step() {
        advanceClock()
        deliverDueCallbacks()
        let app = random.pick(Self.apps)
        switch random.number(in: 0...39) {
        case 0...4 where phone.closed.contains(app.rawValue):
            let minutes = random.pick(Pass.lengths)
            performInApp("pass") { $0.bypassShield(to: app.rawValue, minutes: minutes) }
        case 5:
            var draft = phone.managers.plan.latestDraft ?? PlanDraft()
            let index = random.number(in: 0...(draft.rules.count - 1))
            draft.rules[index] = Self.rule("r\(index)", &random, onlyMinutes: generatesUsage)
            performInApp("plan") { $0.managers.plan.save(draft, at: $0.now) }
        case 6:
            let minutes = random.pick([1, 7, 90, 600])
            performInApp("quiet") {
                $0.managers.quiet.start(minutes: minutes, plans: $0.managers.plan.timeline, at: $0.now)
            }
        case 7 where !generatesUsage, 8 where !generatesUsage:
            phone.clock.zone = zone(
                random.pick(["America/Los_Angeles", "Europe/Berlin", "Asia/Tokyo", "Asia/Kathmandu"]))
            eventLog.append("travel")
        case 9:
            eventLog.append("reboot")
            phone.files.setLocked(true)
            phone.clock.now += 180
            phone.use()
            phone.files.setLocked(false)
            missedEdge = true
            missedLimit = generatesUsage
        case 10 where !generatesUsage:
            let interval = UsageReport.Interval(
                app: .app(app), isFeed: nil, start: phone.clock.now - 1500, end: phone.clock.now - 400)
            performInApp("use on a computer") {
                $0.managers.usage.record(UsageReport(source: .extension, intervals: [interval]), at: $0.now)
            }
        case 11...30 where generatesUsage && !phone.closed.contains(app.rawValue):
            guard phone.shield.coverage?.entries.contains(where: { $0.app == .app(app) && $0.isCovered }) == true else {
                break
            }
            let start = phone.clock.now
            phone.recordUsage(random.number(in: 1...12), in: app.rawValue)
            actualUsage += UsageInterval.split(
                .app(app), isFeed: wholeApps.contains(app) ? nil : false, from: start, to: phone.clock.now,
                source: "phone", calendar: phone.now.calendar)
            eventLog.append("use \(app)")
        default: break
        }
        deliverDueCallbacks()
    }

    /// Advances the clock by a random amount, often exactly to the next state transition.
    private mutating func advanceClock() {
        let gate = phone.managers.gate.current
        let edges = gate.rules(at: phone.now).flatMap(\.boundary.edges)
        let ends = (gate.passes.map(\.end) + gate.quietTimes.map(\.end)).filter { $0 > phone.clock.now }
        switch random.number(in: 0...99) {
        case 0: phone.clock.now += Double(random.number(in: 7...45) * 86_400)
        case 1...50: phone.clock.now = ends.reduce(phone.now.next(stoppingAt: edges).instant, min)
        case 51...85: phone.clock.now += Double(random.number(in: 1...1800))
        default: phone.clock.now += Double(random.number(in: 60...480) * 60)
        }
    }

    private mutating func performInApp(_ name: String, _ work: (SimulatedPhone) -> Any) {
        eventLog.append(name)
        phone.open()
        _ = work(phone)
        phone.open()
        (missedEdge, missedLimit) = (false, false)
    }

    private mutating func deliverDueCallbacks() {
        guard injectsFailures else {
            for callback in phone.screenTime.takeDueCallbacks() { deliver(callback) }
            return phone.use()
        }
        var callbacks = delayedCallbacks
        delayedCallbacks = []
        if random.nextBool(0.1) {
            callbacks.append(.init(activity: "stray", threshold: random.pick([nil, "1 1 stray"])))
        }
        for _ in 0..<10 {
            callbacks += phone.screenTime.takeDueCallbacks()
            if callbacks.isEmpty { return }
            // iOS can drop all due callbacks at once.
            let dropsAll = random.nextBool(0.15)
            for callback in callbacks.shuffled(using: &random) {
                if dropsAll || random.nextBool(0.1) {
                    if random.nextBool(0.5) { delayedCallbacks.append(callback) }
                    if callback.threshold == nil { missedEdge = true } else { missedLimit = true }
                } else {
                    for _ in 0..<random.pick([1, 1, 1, 2]) { deliver(callback) }
                }
            }
            callbacks = []
        }
        Issue.record("the monitor keeps waking itself")
    }

    /// A lost threshold callback is resent when the count restarts, which the count's own callbacks do not trigger.
    private mutating func deliver(_ callback: SimulatedScreenTime.Callback) {
        let isRegistered = phone.screenTime.activityNames.contains(callback.activity)
        phone.deliver(callback)
        guard isRegistered else { return }
        missedEdge = false
        if !callback.activity.hasPrefix("count") { missedLimit = false }
    }

    private static func rule(_ name: String, _ random: inout SeededRandom, onlyMinutes: Bool) -> Rule {
        var rule = Rule(name: name)
        rule.apps = [random.pick(apps), random.pick(apps)].uniqued
        if random.nextBool(0.2) { rule.feedsOnly = [rule.apps[0]] }
        if random.nextBool(0.3) { rule.sites = [random.pick(sites)] }
        rule.isWholePlan = random.nextBool(0.1)
        if random.nextBool(0.5) { rule.days = Set((0..<3).map { _ in random.pick(Weekday.allCases) }) }
        let windows = (0..<random.pick([1, 2, Rule.windowLimit])).map { _ in
            let start = random.nextBool(0.3) ? random.number(in: 0...200) : random.number(in: 0...1439)
            return TimeWindow(
                start: ClockTime(minute: start), end: ClockTime(minute: start + random.pick([1, 5, 14, 40])))
        }
        // Most rules block only short windows, because otherwise twenty rules would block the entire Day.
        rule.boundary =
            random.nextBool(0.8)
            ? .closed(windows) : random.pick([.windows(windows), .after(windows[0].start), .anytime, .never])
        if rule.boundary == .anytime || random.nextBool(onlyMinutes ? 0.7 : 0.2) {
            rule.dailyMinutes = random.number(in: 1...25)
        }
        if !onlyMinutes, random.nextBool(0.1) { rule.dailyOpens = 1 }
        if random.nextBool(0.2) { rule.dailyPasses = 1 }
        (rule.isStrict, rule.pausesFirst) = (random.nextBool(0.15), !onlyMinutes && random.nextBool(0.08))
        return rule
    }
}
