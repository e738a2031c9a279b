import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage
@testable import OffTransfer

/// On a real database.
@MainActor @Suite struct HistoryPreserverTests {
    private let temporary: TemporaryDataDirectory
    private let storage: Storage
    private let clock = MockClock(now: moment("2026-03-18 15:00").instant)
    private let managers: AppManagers

    init() throws {
        temporary = try TemporaryDataDirectory()
        storage = try Storage(directory: temporary.directory)
        var records = Records()
        records.plans = [plan(.halfHour)]
        try storage.add(records)
        managers = AppManagers(storage: storage, clock: clock)
        managers.bootstrap.bootstrap(managers)
    }

    private func reason(on day: String = "2026-03-18") -> GateReason {
        clock.now = moment("\(day) 15:00").instant
        managers.refresh()
        return managers.gate.evaluate(.app(.app(.instagram)), at: managers.clock.now).reason
    }

    private func spendTheLimit() throws { try storage.usage.add([use(.instagram, "2026-03-18 14:00", minutes: 30)]) }

    private func `import`(_ fill: (inout Records) -> Void) async throws {
        var records = Records()
        fill(&records)
        let file = temporary.directory.url.appending(path: "file.json")
        try ExportFile.data(for: records, today: day("2026-03-18")).write(to: file)
        await managers.transfer.read(ImportFile(file), at: managers.clock.now)
        await managers.transfer.confirm(at: managers.clock.now)
        try #require(managers.transfer.pastImports.count == 1)
    }

    private func undo() async {
        await managers.transfer.undoImport(id: managers.transfer.pastImports[0].id, at: managers.clock.now)
    }

    @Test func aRestoreKeepsTodaysUseAndRulesUntilTomorrow() async throws {
        let backup = try storage.makeBackupStore().backUp(.manual, to: nil, at: clock.now)
        managers.plan.save(PlanDraft(.halfHour, apps: [.instagram, .x]), at: managers.clock.now)
        try spendTheLimit()
        #expect(await managers.backup.restore(from: backup.file, at: managers.clock.now))
        #expect(reason() == .budgetSpent && managers.plan.activePlan?.firstRule.apps == [.instagram, .x])
        #expect(reason(on: "2026-03-19") == .withinPlan && managers.plan.activePlan?.firstRule.apps == [.instagram])
    }

    @Test func aRestoreEndsALaterTrialOnlyTomorrow() async throws {
        let backup = try storage.makeBackupStore().backUp(.manual, to: nil, at: clock.now)
        try storage.trials.save(trial(from: "2026-03-18"))
        #expect(await managers.backup.restore(from: backup.file, at: managers.clock.now))
        #expect(reason() == .outsideHours && reason(on: "2026-03-19") == .withinPlan)
    }

    @Test func anImportedStopOfATrialWaitsForTomorrow() async throws {
        var running = trial(from: "2026-03-18")
        try storage.trials.save(running)
        (running.stoppedFrom, running.updatedAt) = (running.from, clock.now + 9999)
        try await self.import { $0.trials = [running] }
        #expect(reason() == .outsideHours && reason(on: "2026-03-19") == .withinPlan)
    }

    @Test func importedTrialDoesNotReplaceLocalTrialOrItsSchedule() async throws {
        let running = trial(from: "2026-03-18")
        try storage.trials.save(running)
        let older = trial("00000000000000", from: "2026-03-18", createdAt: "2026-02-01 09:00")
        let redrawn = Trial(
            id: running.id, createdAt: clock.now, from: running.from, length: .eightWeeks, measure: .wellbeing,
            rule: running.rule, stricterFirst: older.stricterFirst)
        try await self.import { $0.trials = [older, redrawn] }
        #expect(reason() == .outsideHours && reason(on: "2026-03-19") == .outsideHours)
        #expect(managers.trial.trials.superseded.map(\.id) == [older.id])
    }

    @Test func undoingTheImportOfATrialEndsItTomorrow() async throws {
        try await self.import { $0.trials = [trial(from: "2026-03-18")] }
        await undo()
        #expect(reason() == .outsideHours && reason(on: "2026-03-19") == .withinPlan)
    }

    @Test func aRestoreKeepsAQuietTime() async throws {
        let backup = try storage.makeBackupStore().backUp(.manual, to: nil, at: clock.now)
        managers.quiet.start(minutes: 30, plans: managers.plan.timeline, at: managers.clock.now)
        await managers.backup.restore(from: backup.file, at: managers.clock.now)
        #expect(reason() == .quietTime)
    }

    @Test func anImportedBreakLeavesTodayOut() async throws {
        try spendTheLimit()
        try await `import` { $0.breaks = [BreakSnapshot(from: day("2026-03-17"), through: day("2026-03-19"))] }
        #expect(reason() == .budgetSpent)
        #expect((17...19).map { managers.plan.timeline.isPlanDay(day("2026-03-\($0)")) } == [false, true, false])
        await undo()
        #expect(try storage.records.breaks.isEmpty)
    }

    @Test func anImportedPlanOrPassOpensNothingToday() async throws {
        try spendTheLimit()
        let pass = UrgeSnapshot.PassPeriod(start: clock.now - 60, end: clock.now + 86_400)
        try await `import` {
            $0.plans = [plan(.halfHour, apps: [.x], from: "2026-03-18")]
            $0.urges = [
                UrgeSnapshot(
                    at: pass.start, day: day("2026-03-18"), app: .app(.instagram), outcome: .gaveIn, pass: pass)
            ]
        }
        #expect([reason(), reason(on: "2026-03-19")] == [.budgetSpent, .notCovered])
    }

    @Test func anUndoKeepsWhatTodayHad() async throws {
        try await `import` {
            $0.plans = [plan(.halfHour, from: "2026-03-17") { $0.dailyMinutes = 10 }]
            $0.usage = [use(.instagram, "2026-03-18 14:00", minutes: 10)]
        }
        await undo()
        #expect(reason() == .budgetSpent)
        #expect(reason(on: "2026-03-19") == .withinPlan && managers.plan.activePlan?.firstRule.dailyMinutes == 30)
    }
}
