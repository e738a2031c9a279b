import Foundation
import OffShield
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

func token(_ name: String, _ kind: ShieldToken.Kind = .app) -> ShieldToken {
    ShieldToken(kind: kind, data: Data(name.utf8))
}

/// Runs the real managers and `ShieldEngine` on a simulated Screen Time. The app itself runs only in `open`.
@MainActor
final class SimulatedPhone {
    let clock: MockClock
    let screenTime: SimulatedScreenTime
    let files = MockShieldFiles()
    let permission = MockScreenTimePermission(isGranted: true)
    let engine: ShieldEngine
    let managers: AppManagers
    let shield: ShieldManager

    /// Selects each app of `plans` with a token named after the app.
    init(
        at text: String = "2026-03-18 09:00", zone name: String = "UTC", plans: [PlanSnapshot] = [plan(.evening)],
        breaks: [BreakSnapshot] = [], days: DaySettings = DaySettings(), wholeApps: Set<SocialApp> = []
    ) throws {
        var records = Records()
        (records.plans, records.breaks) = (plans, breaks)
        clock = MockClock(now: moment(text).instant, zone: zone(name))
        records.settings = [try SettingSnapshot(.days, days, updatedAt: clock.now)]
        screenTime = SimulatedScreenTime(clock: clock)
        engine = ShieldEngine(screenTime: screenTime, files: files)
        var services = HostServices()
        services.shield = ShieldServices(engine: engine, permission: permission)
        managers = AppManagers(storage: .mock(MockDatabase(records)), clock: clock, services: services)
        shield = try #require(managers.shield)
        screenTime.monitor = { [engine, clock] in
            engine.wake(by: $0.activity, threshold: $0.threshold, at: clock.now, in: clock.zone)
        }
        managers.bootstrap.bootstrap(managers, loading: [.shields])
        for app in plans.flatMap(\.rules).flatMap(\.apps).uniqued {
            pick([token(app.rawValue)], for: .app(app), coversFeeds: wholeApps.contains(app))
        }
        open()
    }

    /// The current moment in the system time zone, which the app's clock reads only at launch.
    var now: Moment {
        let latestDay = managers.clock.now.calendar.latestDay
        return DayCalendar(settings: managers.clock.daySettings, systemZone: clock.zone, latestDay: latestDay)
            .moment(at: clock.now)
    }

    /// The names of the shielded tokens and the filtered domains.
    var closed: Set<String> {
        screenTime.shields.domains.union(screenTime.shields.tokens.map { String(decoding: $0.data, as: UTF8.self) })
    }

    @discardableResult
    func pick(_ tokens: Set<ShieldToken>, for app: AppOrSite, coversFeeds: Bool = false) -> ShieldError? {
        shield.pick(tokens, for: app, coversFeeds: coversFeeds, plans: managers.plan.timeline, at: now)
        return shield.error
    }

    func open() { managers.refresh() }

    func deliver(_ callback: SimulatedScreenTime.Callback) { screenTime.deliver(callback) }

    /// Sets the clock to `text`, if given, and delivers all due callbacks, as iOS does while the phone is in use.
    func use(at text: String? = nil) {
        if let text { clock.now = moment(text).instant }
        for _ in 0..<10 {
            let callbacks = screenTime.takeDueCallbacks()
            if callbacks.isEmpty { return }
            callbacks.forEach(deliver)
        }
        Issue.record("the monitor keeps waking itself")
    }

    func recordUsage(_ minutes: Int, in name: String) {
        screenTime.usage.append((token(name), DateInterval(start: clock.now, duration: Double(minutes * 60))))
        clock.now += Double(minutes * 60)
    }

    func press(_ button: ShieldButton, on name: String) -> ShieldEngine.Response {
        engine.press(button, on: token(name), at: clock.now, in: clock.zone)
    }

    func shieldContent(of name: String) -> ShieldContent {
        ShieldContent(for: token(name), files: files, at: clock.now, in: clock.zone)
    }

    /// Presses the shield's pause button, waits a minute, then confirms the pause or takes a pass. Only `tick` reloads.
    @discardableResult
    func bypassShield(to name: String, minutes: Int = 5) -> Bool {
        _ = press(.pause, on: name)
        open()
        guard let link = shield.takeRequestedPause(),
            case .paused(let id, let answer) = managers.urge.handleLink(by: link, gate: managers.gate.current, at: now)
        else { return false }
        clock.now += 60
        defer { managers.bootstrap.tick(managers) }
        return answer?.reason == .pauseFirst
            ? managers.urge.confirmPause(from: id, gate: managers.gate.current, at: now)
            : managers.urge.grantPass(minutes: minutes, in: id, gate: managers.gate.current, at: now)
    }
}
