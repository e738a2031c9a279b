import Foundation
import OffShield
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

/// By default, the plan allows Instagram from 19:00 to 21:00, and the time is 09:00 on a Wednesday.
@MainActor
struct ShieldTests {
    private let twentyMinutes = [
        plan([rule("main", .instagram, .x) { ($0.boundary, $0.dailyMinutes) = (.anytime, 20) }])
    ]

    @Test func shieldsFollowWindowWithoutAppLaunch() throws {
        let phone = try SimulatedPhone()
        for (time, isClosed) in [("18:59", true), ("19:00", false), ("20:59", false), ("21:00", true)] {
            phone.use(at: "2026-03-18 \(time)")
            #expect(phone.closed == (isClosed ? ["instagram"] : []), "\(time)")
        }
        phone.use(at: "2027-06-01 19:30")
        #expect(phone.closed.isEmpty)
    }

    @Test(arguments: ["04:00", "00:00"]) func passAfterMidnightLastsFiveMinutes(dayStart: String) throws {
        let days = DaySettings(first: DayRule(dayStart: time(dayStart)))
        let phone = try SimulatedPhone(at: "2026-03-19 00:04", days: days)
        #expect(phone.bypassShield(to: "instagram"))
        phone.use(at: "2026-03-19T00:09:59Z")
        #expect(phone.closed.isEmpty)
        phone.use(at: "2026-03-19 00:10")
        #expect(phone.closed == ["instagram"])
    }

    @Test func windowAppliesTwiceInRepeatedHourAndNeverInSkippedHour() throws {
        let plans = [plan([rule("main", .x) { $0.boundary = .closed([window("01:10", "01:20")]) }])]
        let autumn = try SimulatedPhone(at: "2026-10-24 23:00", zone: "Europe/London", plans: plans)
        for (time, isClosed) in [
            ("00:10", true), ("00:20", false), ("01:09", false), ("01:10", true), ("01:20", false),
        ] {
            autumn.use(at: "2026-10-25 \(time)")
            #expect(autumn.closed.isEmpty != isClosed, "\(time)")
        }
        let spring = try SimulatedPhone(at: "2026-03-28 23:00", zone: "Europe/London", plans: plans)
        spring.use(at: "2026-03-29 01:15")
        #expect(spring.closed.isEmpty)
    }

    @Test func zoneChangeShiftsWindowWithoutAppLaunch() throws {
        let phone = try SimulatedPhone(at: "2026-03-18 19:30")
        phone.use()
        phone.clock.zone = zone("America/New_York")
        phone.use()
        #expect(phone.closed == ["instagram"])
        phone.use(at: "2026-03-18 23:00")
        #expect(phone.closed.isEmpty)
    }

    @Test func dayStartChangeAppliesTomorrow() throws {
        let phone = try SimulatedPhone(plans: [plan([rule("main", .x) { $0.boundary = .after(time("19:00")) }])])
        phone.managers.clock.changeDayRule(to: DayRule(dayStart: time("06:00")), plans: phone.managers.plan.timeline)
        phone.open()
        for (time, isClosed) in [("19 03:59", false), ("19 06:00", true), ("20 05:59", false), ("20 06:00", true)] {
            phone.use(at: "2026-03-\(time)")
            #expect(phone.closed.isEmpty != isClosed, "\(time)")
        }
    }

    @Test func shieldsAreUnchangedBeforeFirstUnlock() throws {
        let phone = try SimulatedPhone()
        phone.files.setLocked(true)
        phone.use(at: "2026-03-18 19:30")
        #expect(phone.closed == ["instagram"])
        phone.files.setLocked(false)
        #expect(phone.press(.pause, on: "instagram") == .lifted)
        #expect(phone.closed.isEmpty)
    }

    @Test(arguments: ["", "{}", "cut", "index"]) func corruptTableLeavesShieldsUnchangedUntilRewritten(damage: String)
        throws
    {
        let phone = try SimulatedPhone()
        var table = try #require(try phone.engine.shieldStore.table())
        table.rules = []
        let invalidTableData = try JSONEncoder().encode(table)
        try phone.files.write(
            ["index": invalidTableData, "cut": invalidTableData.prefix(90)][damage] ?? Data(damage.utf8), named: "table"
        )
        phone.use(at: "2026-03-18 19:30")
        #expect(phone.closed == ["instagram"] && phone.shieldContent(of: "instagram").title == "This is closed")
        phone.open()
        #expect(phone.closed.isEmpty)
    }

    @Test func limitIncludesDesktopUsageAndAllowsPass() throws {
        let phone = try SimulatedPhone(plans: twentyMinutes)
        let earlier = UsageReport.Interval(
            app: .app(.x), isFeed: nil, start: phone.clock.now - 900, end: phone.clock.now - 420)
        phone.managers.usage.record(UsageReport(source: .extension, intervals: [earlier]), at: phone.now)
        phone.open()
        phone.recordUsage(11, in: "instagram")
        phone.use()
        #expect(phone.closed.isEmpty)
        phone.recordUsage(1, in: "x")
        phone.use()
        #expect(phone.closed == ["instagram", "x"])
        #expect(phone.shieldContent(of: "x").text == "Today’s minutes are used up.")
        #expect(phone.bypassShield(to: "x"))
        #expect(phone.closed == ["instagram"])
        #expect(phone.managers.gate.status(at: phone.now).reason == .budgetSpent)
        #expect(phone.managers.usage.latestIntervals.count == 1, "no use is made up")
        phone.use(at: "2026-03-19 04:00")
        #expect(phone.closed.isEmpty)
    }

    @Test func staleThresholdIsIgnoredAndRecountClearsOnlyFalsePositive() throws {
        let phone = try SimulatedPhone(plans: twentyMinutes)
        let staleCallback = try #require(phone.screenTime.thresholdCallbacks.first)
        phone.use(at: "2026-03-19 04:05")
        #expect(phone.screenTime.thresholdCallbacks.isEmpty)
        phone.use(at: "2026-03-19 08:00")
        phone.deliver(staleCallback)
        #expect(phone.closed.isEmpty)

        phone.deliver(try #require(phone.screenTime.thresholdCallbacks.first))
        #expect(phone.closed.count == 2)
        for (minutes, closed) in [(0, 0), (20, 2), (0, 2)] {
            phone.recordUsage(minutes, in: "x")
            phone.shield.resetReachedLimits()
            phone.open()
            phone.use()
            #expect(phone.closed.count == closed)
        }
    }

    @Test func screenTimeErrorIsReportedAndPassKeepsShield() throws {
        let phone = try SimulatedPhone()
        phone.screenTime.rejectsAllActivities = true
        #expect(phone.bypassShield(to: "instagram"))
        #expect(phone.closed == ["instagram"] && phone.shield.enforcementError?.code == "shieldsNotSet")
    }

    @Test func dismissalIsRecordedOnceOnOriginalDay() throws {
        let phone = try SimulatedPhone()
        #expect(phone.press(.walkAway, on: "instagram") == .close)
        #expect(phone.press(.pause, on: "instagram") == .openOff)
        let notes = try phone.files.names().map { ($0, try #require(try phone.files.data(named: $0))) }
        phone.clock.now += 86_400
        phone.open()
        // Restoring the files simulates the app being killed before it deleted them.
        for (name, data) in notes { try phone.files.write(data, named: name) }
        phone.open()
        let pauses = phone.managers.urge.interventions
        #expect(pauses.map(\.outcome) == [.resisted] && pauses.map(\.day) == [day("2026-03-18")])
        #expect(pauses.first?.app == .app(.instagram) && phone.shield.requestedPause == nil)
        #expect(try phone.engine.shieldStore.presses().isEmpty)
    }

    @Test func strictRuleOffersNoPauseAndUnknownTokenIsFlagged() throws {
        let phone = try SimulatedPhone(plans: [plan([rule("main", .tiktok) { $0.isStrict = true }])])
        #expect(
            phone.shieldContent(of: "tiktok").title == "TikTok is closed"
                && phone.shieldContent(of: "tiktok").pause == nil)
        #expect(phone.shieldContent(of: "changed").title == "This is closed")
        _ = phone.press(.walkAway, on: "changed")
        phone.open()
        #expect(phone.shield.hasUnknownToken)
    }

    @Test func feedsOnlyRuleShieldsOnlyWhenOptedInAndAllowsPass() throws {
        let feeds = rule("feeds", .youtube) { ($0.feedsOnly, $0.isStrict) = ([.youtube], true) }
        let plans = [plan([feeds, rule("work", .youtube) { $0.boundary = .closed([window("10:00", "17:00")]) }])]
        #expect(try SimulatedPhone(plans: plans, wholeApps: [.youtube]).closed == ["youtube"])
        let phone = try SimulatedPhone(plans: plans)
        #expect(phone.closed.isEmpty && phone.shield.coverage?.gaps.map(\.kind) == [.feeds])
        phone.use(at: "2026-03-18 10:00")
        #expect(phone.closed == ["youtube"] && phone.bypassShield(to: "youtube") && phone.closed.isEmpty)
    }

    @Test func tokenRemovalIsDeferredUnlessAddedToday() throws {
        let phone = try SimulatedPhone()
        phone.use(at: "2026-03-19 09:00")
        for (name, closed) in [("maps", ["instagram", "maps"]), ("other", ["instagram", "other"])] {
            phone.pick([token(name)], for: .app(.instagram))
            phone.open()
            #expect(phone.closed == Set(closed))
        }
        phone.use(at: "2026-03-20 04:00")
        #expect(phone.closed == ["other"])
    }

    @Test func selectionRejectsExcessOrDuplicateTokens() throws {
        let phone = try SimulatedPhone(plans: twentyMinutes)
        #expect(phone.pick(Set((0..<50).map { token("\($0)") }), for: .app(.x)) == .selectionLimitExceeded)
        #expect(phone.pick([token("instagram")], for: .app(.x)) == .pickedTwice(other: "Instagram"))
        #expect(phone.pick(Set((0..<49).map { token("\($0)") }), for: .app(.x)) == nil)
    }

    @Test func coverageReportsUnenforceableRules() throws {
        let sites = rule("sites") { $0.sites = (1...51).map { domain("s\($0).example") } }
        let phone = try SimulatedPhone(plans: [plan(sixRules + [sites])])
        phone.pick([], for: .app(.tiktok))
        phone.open()
        #expect(
            phone.shield.coverage?.gaps.map(\.title) == [
                "Not picked: TikTok", "Not blocked: s50.example and s51.example",
                "Not blocked by itself: youtube.com/shorts", "No exception for reddit.com/r/swift",
            ])
        #expect(phone.screenTime.shields.domains.count == 50)
    }

    @Test func reconcileRestartsUsageCountOutsideItsOwnCallback() throws {
        let phone = try SimulatedPhone(plans: twentyMinutes)
        phone.use()
        phone.open()
        #expect(phone.screenTime.thresholdCallbacks.count == 1)
    }

    @Test func reconcileSetsShieldsBeforeChangingActivities() throws {
        let phone = try SimulatedPhone(at: "2026-03-18 19:30")
        var shieldedTokenCounts: Set<Int> = []
        phone.screenTime.onRegistrationChange = { [unowned screenTime = phone.screenTime] in
            shieldedTokenCounts.insert(screenTime.shields.tokens.count)
        }
        phone.use(at: "2026-03-18 21:00")
        #expect(shieldedTokenCounts == [1])
    }

    @Test func reconcileKeepsActivePassUnshielded() throws {
        let phone = try SimulatedPhone(plans: twentyMinutes)
        phone.recordUsage(20, in: "x")
        phone.use()
        #expect(phone.bypassShield(to: "x"))
        var shieldedTokenCounts: Set<Int> = []
        phone.screenTime.onRegistrationChange = { [unowned screenTime = phone.screenTime] in
            shieldedTokenCounts.insert(screenTime.shields.tokens.count)
        }
        let edge = try #require(phone.screenTime.activityNames.last { $0.hasPrefix("edge") })
        phone.screenTime.stop(activityNamed: edge)
        phone.open()
        #expect(shieldedTokenCounts == [1])
    }

    @Test(arguments: [true, false]) func authorizationAfterLaunchKeepsPicks(isAutomatic: Bool) async throws {
        let phone = try SimulatedPhone()
        phone.permission.isGranted = false
        phone.open()
        #expect(phone.closed == ["instagram"] && !phone.shield.isSetUp)
        if isAutomatic {
            await phone.shield.restoreAuthorization()
        } else {
            await phone.shield.allow(at: phone.now)
        }
        phone.open()
        #expect(phone.closed == ["instagram"] && phone.shield.isSetUp)
    }

    @Test func authorizationAfterDenialDropsPicks() async throws {
        let phone = try SimulatedPhone()
        (phone.permission.isGranted, phone.permission.isDenied) = (false, true)
        phone.open()
        // The next launch reports an undetermined status.
        phone.permission.isDenied = false
        await phone.shield.restoreAuthorization()
        #expect(!phone.permission.isGranted)
        await phone.shield.allow(at: phone.now)
        phone.open()
        #expect(phone.shield.coverage?.gaps.map(\.kind) == [.notPicked] && phone.screenTime.activityNames.isEmpty)
    }

    @Test func restoreAuthorizationDoesNotPromptBeforeSetup() async throws {
        let phone = try SimulatedPhone(plans: [])
        phone.permission.isGranted = false
        await phone.shield.restoreAuthorization()
        #expect(!phone.permission.isGranted)
    }

    @Test func refreshTokensReplacesOnlyExpiredTokens() throws {
        let phone = try SimulatedPhone(plans: [plan([rule("main", .instagram, .x) { $0.boundary = .never }])])
        _ = phone.press(.walkAway, on: "renewed")
        phone.open()
        #expect(phone.shield.hasUnknownToken)
        phone.permission.refreshedTokens = [token("x"): token("renewed")]
        #expect(phone.shield.refreshTokens(at: phone.now))
        phone.open()
        #expect(phone.closed == ["instagram", "renewed"] && !phone.shield.hasUnknownToken)
        #expect(!phone.shield.refreshTokens(at: phone.now))
    }

    @Test func shieldDirectoryStoresFilesAndReadCreatesNothing() throws {
        let temporary = try TemporaryDataDirectory()
        let files = ShieldDirectory(in: temporary.directory.url)
        #expect(try files.names().isEmpty && files.data(named: "table") == nil)
        #expect(!FileManager.default.fileExists(atPath: temporary.directory.url.appending(path: "Shields").path))
        try files.write(Data([1]), named: "table")
        #expect(try files.names() == ["table"] && files.data(named: "table") == Data([1]))
        for _ in 0..<2 { try files.remove(named: "table") }
        #expect(try files.names().isEmpty)
    }
}
