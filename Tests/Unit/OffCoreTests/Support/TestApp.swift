import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

/// Provides all managers on mock stores, with a clock that the test controls.
@MainActor
struct TestApp {
    let clock: MockClock
    let database: MockDatabase
    let managers: AppManagers

    init(at text: String = "2026-03-18 09:00", zone name: String = "UTC", plans: [PlanSnapshot] = [plan(.evening)]) {
        var records = Records()
        records.plans = plans
        clock = MockClock(now: moment(text).instant, zone: zone(name))
        database = MockDatabase(records)
        managers = AppManagers(storage: .mock(database), clock: clock)
        managers.bootstrap.bootstrap(managers)
    }

    var now: Moment { managers.clock.currentMoment() }

    func setClock(to text: String) {
        clock.now = moment(text).instant
        managers.refresh()
    }

    @discardableResult
    func checkIn(_ draft: CheckInDraft = CheckInDraft(adherence: .yes), on date: String? = nil, isEdit: Bool = false)
        -> CheckInError?
    {
        defer { managers.refresh() }
        managers.checkIn.save(
            draft.answers, on: date.map(day) ?? now.day, isEdit: isEdit, plans: managers.plan.timeline, at: now)
        return managers.checkIn.error
    }

    /// Returns the gate's reason for the URL `text`, followed by the rule name if any, such as "budgetSpent youtube".
    func evaluateAccess(_ text: String) -> String {
        let answer = managers.gate.evaluate(.address(address(text)), at: now)
        return [answer.reason.rawValue, answer.rule?.name].compactMap(\.self).joined(separator: " ")
    }

    /// Records `minutes` of usage of the URL `text`, ending now.
    func recordUsage(_ minutes: Double, at text: String) {
        let targets = managers.gate.current.targets(at: now)
        guard let target = targets.target(of: address(text)) else { return }
        let interval = UsageReport.Interval(
            app: target.app, isFeed: target.isFeed, start: now.instant - minutes * 60, end: now.instant)
        managers.usage.record(UsageReport(source: .extension, intervals: [interval]).sorted(into: targets), at: now)
        managers.refresh()
    }

    /// Opens a pause for the URL `text` and advances the clock by one minute.
    func pause(at text: String) throws -> UrgeSnapshot {
        defer { clock.now += 60 }
        return try #require(
            managers.urge.openPause(for: managers.gate.evaluate(.address(address(text)), at: now).target, at: now))
    }

    @discardableResult
    func grantPass(at text: String) throws -> UrgeError? {
        managers.urge.grantPass(minutes: 5, in: try pause(at: text).id, gate: managers.gate.current, at: now)
        return managers.urge.error
    }

    @discardableResult
    func changePlan(_ edit: (inout PlanDraft) -> Void) -> PlanError? {
        defer { managers.refresh() }
        var draft = managers.plan.latestDraft ?? PlanDraft()
        edit(&draft)
        managers.plan.save(draft, at: now)
        return managers.plan.error
    }
}

/// A temporary data directory that is deleted on deinit.
final class TemporaryDataDirectory: Sendable {
    let directory: DataDirectory

    init() throws {
        directory = try DataDirectory(FileManager.default.temporaryDirectory.appending(path: "off-\(UUID())"))
    }

    deinit { try? FileManager.default.removeItem(at: directory.url) }
}
