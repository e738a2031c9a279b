import Foundation
import OffCore
import OffFoundation
import OffRules
import OffShield

/// Times `reconcile` on real files at ten-minute steps over two Days, excluding the work of iOS.
@MainActor enum ShieldTiming {
    /// Returns the table size in kilobytes and durations in milliseconds.
    static func measureMetrics() throws -> [String: Double] {
        let directory = FileManager.default.temporaryDirectory.appending(path: "off-bench-\(UUID())")
        defer { try? FileManager.default.removeItem(at: directory) }
        var random = SeededRandom(seed: 1)
        let zone = TimeZone(identifier: "Europe/London") ?? .gmt
        let clock = MockClock(now: Date(timeIntervalSince1970: 1_774_699_200), zone: zone)
        let now = DayCalendar(zone: zone).moment(at: clock.now)
        let timeline = PlanTimeline(
            versions: [now.day - 30, now.day + 1].map {
                PlanSnapshot(makeLargestPlan(&random), createdAt: .distantPast, effectiveFrom: $0)
            }, breaks: [BreakSnapshot(from: now.day + 10, through: now.day + 375)])

        let files = ShieldDirectory(in: directory)
        let engine = ShieldEngine(screenTime: MockScreenTime(), files: files)
        let manager = ShieldManager(
            store: MockSettingsStore(MockDatabase()),
            services: ShieldServices(engine: engine, permission: GrantedPermission()),
            clock: clock)
        for (index, app) in SocialApp.allCases.enumerated() {
            // The token size is undocumented. This assumes 200 bytes.
            let tokens = stride(from: index, to: Shields.limit, by: SocialApp.allCases.count).map { _ in
                ShieldToken(kind: .app, data: Data((0..<200).map { _ in UInt8(random.number(in: 48...122)) }))
            }
            manager.pick(Set(tokens), for: .app(app), coversFeeds: false, plans: timeline, at: now)
        }
        let compileDuration = ContinuousClock().measure {
            manager.load(gate: Gate(timeline: timeline), days: .init(), at: now)
        }
        if let error = manager.error ?? manager.enforcementError { throw error }

        let durations = try (0..<288).map { step in
            try ContinuousClock().measure { try engine.reconcile(at: now.instant + Double(step * 600), in: zone) }
                / .milliseconds(1)
        }.sorted()
        return [
            "kilobytes": Double(try files.data(named: "table")?.count ?? .max) / 1000,
            "median": durations[durations.count / 2],
            "p95": durations[durations.count * 95 / 100], "making": compileDuration / .milliseconds(1),
        ]
    }

    private static func makeLargestPlan(_ random: inout SeededRandom) -> PlanDraft {
        var draft = PlanDraft()
        draft.rules = (0..<20).map { number in
            var rule = Rule(name: "A rule with a fairly long name, number \(number)")
            rule.apps = (0..<3).map { SocialApp.allCases[(number + $0) % SocialApp.allCases.count] }
            rule.sites = (0..<3).compactMap { Site("news\(number)-\($0).example.org") }
            rule.isWholePlan = number.isMultiple(of: 5)
            rule.days = Weekday.mondayToFriday
            rule.dailyMinutes = random.number(in: 5...120)
            rule.boundary = .closed(
                (0..<Rule.windowLimit).map {
                    let start = $0 * 120 + random.number(in: 0...100)
                    return TimeWindow(start: ClockTime(minute: start), end: ClockTime(minute: start + 15))
                })
            return rule
        }
        return draft
    }

    private struct GrantedPermission: ScreenTimePermission {
        let isGranted = true
        let isDenied = false

        func request() {}
        func refreshToken(_ token: ShieldToken) -> ShieldToken? { nil }
    }
}
