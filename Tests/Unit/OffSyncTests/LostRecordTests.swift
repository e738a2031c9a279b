import Foundation
import OffApp
import OffCore
import OffFoundation
import OffRules
import OffStorage
import OffTransfer
import Testing

@testable import OffSync

/// Tests how sync interacts with import, undo, restore and a second onboarding.
@MainActor
struct LostRecordTests {
    let fixture = SyncFixture()

    private func makePopulatedDevice(_ name: String = "source") throws -> SyncDevice {
        let device = try fixture.device(name)
        try device.database.add(
            Scenario.makeRecordsOfEveryKind(at: DayCalendar(zone: .gmt).moment(at: SyncFixture.start)))
        return device
    }

    @Test func allRecordKindsSurviveExportImportSyncAndUndo() async throws {
        let (source, laptop, desktop) = try await (
            makePopulatedDevice(), fixture.joined("laptop"), fixture.joined("desktop")
        )
        try await laptop.import(source.export())
        for device in [laptop, desktop] { try await device.sync() }
        for kind in RecordKind.all { #expect(try desktop.records().count(of: kind) > 0, "\(kind.table)") }
        #expect(try Data(contentsOf: desktop.export()) == Data(contentsOf: source.export()))

        #expect(try await laptop.undoLatestImport()?.backup != nil)
        try await laptop.sync()
        let report = try await desktop.sync()
        #expect(try laptop.records().isEmpty && desktop.records().isEmpty)
        #expect(report.removedInBulk)
        #expect(try desktop.service.status()?.backupBeforeRemoval != nil)
        try desktop.restore(URL(filePath: #require(report.backup)))
        #expect(try Data(contentsOf: desktop.export()) == Data(contentsOf: source.export()))
    }

    @Test(arguments: [false, true], [false, true])
    func undoImportPreservesRecordsOwnedByOtherDevice(isImportedThereToo: Bool, undoesFirst: Bool) async throws {
        let (desktop, laptop) = try (
            isImportedThereToo ? fixture.device("desktop") : makePopulatedDevice("desktop"), fixture.device("laptop")
        )
        if isImportedThereToo { try await desktop.import(makePopulatedDevice().export()) }
        let export = try desktop.export()
        try await laptop.import(export)
        try await laptop.connect(to: fixture.location)
        if !undoesFirst { try await desktop.connect(to: fixture.location) }
        try await laptop.sync()
        try await laptop.undoLatestImport()
        try await laptop.sync()
        if undoesFirst { try await desktop.connect(to: fixture.location) }
        for device in [desktop, laptop] {
            try await device.sync()
            #expect(try Data(contentsOf: device.export()) == Data(contentsOf: export))
        }
    }

    @Test(arguments: [false, true]) func restorePropagatesRemovedRecordsToAllDevices(isExport: Bool) async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        try await laptop.import(makePopulatedDevice().export())
        let planBreak = BreakSnapshot(
            from: SyncFixture.today + 30, through: SyncFixture.today + 30, updatedAt: SyncFixture.start)
        try laptop.database.save(planBreak)
        for device in [laptop, desktop] { try await device.sync() }
        let originalRecords = try desktop.records()
        let backup =
            try isExport ? desktop.export() : desktop.backups.backUp(.manual, to: nil, at: SyncFixture.start).file
        try await laptop.undoLatestImport()
        try laptop.database.remove(planBreak)
        for device in [laptop, desktop] { try await device.sync() }
        #expect(try desktop.records().isEmpty)

        try desktop.restore(backup)
        for device in [desktop, laptop, try await fixture.joined("newcomer")] {
            try await device.sync()
            #expect(try device.records().checkIns == originalRecords.checkIns)
            #expect(try device.records().breaks.map(\.id) == originalRecords.breaks.map(\.id))
        }
    }

    @Test func restoredExportDoesNotOverwriteNewerRecords() async throws {
        let (laptop, desktop) = try await (fixture.joined("laptop"), fixture.joined("desktop"))
        let old = fixture.root.appending(path: "old.json")
        let text = """
            {"format": "off-backup", "version": 1, "settings": {"dayStart": "02:00"}, "baseline": {"focus": 1},
             "moods": [{"day": "2026-03-01", "value": 1, "source": "daylio"}]}
            """
        try Data(text.utf8).write(to: old)
        try desktop.database.save(
            MoodSnapshot(day: #require(Day("2026-03-01")), value: 5, source: "daylio", updatedAt: SyncFixture.start))
        try SQLiteAttributeStore(desktop.database).saveBaseline(Ratings(validating: [.focus: 6]), at: SyncFixture.start)
        let managers = desktop.managers()
        managers.clock.changeDayRule(to: DayRule(dayStart: ClockTime(hour: 5)), plans: PlanTimeline())
        for device in [desktop, laptop] { try await device.sync() }
        let newer = try desktop.records()

        laptop.clock.now += 3600
        try laptop.restore(old)
        for device in [laptop, desktop] {
            try await device.sync()
            #expect(try device.records() == newer)
        }
    }

    @Test(arguments: [-400, -3, 0]) func existingPlanAndBaselineWinWhenDeviceJoins(daysAgo: Int) async throws {
        let desktop = try makePopulatedDevice("desktop")
        try await desktop.connect(to: fixture.location)
        let first = try desktop.records()
        let laptop = try fixture.device("laptop")
        let createdAt = SyncFixture.start + Double(daysAgo * 86_400)
        let laptopPlan = PlanSnapshot(
            PlanDraft(.lunch, apps: [.x]), createdAt: createdAt, effectiveFrom: SyncFixture.today + daysAgo)
        try laptop.database.save(laptopPlan)
        try SQLiteAttributeStore(laptop.database).saveBaseline(Ratings(validating: [.focus: 10]), at: createdAt)

        let report = try await laptop.connect(to: fixture.location)
        #expect(report.kept == [.plan, .baseline] && report.backup != nil)
        try await desktop.sync()
        for device in [laptop, desktop] {
            let records = try device.records()
            #expect(PlanTimeline(versions: records.plans).plan(on: SyncFixture.today)?.draft == first.plans.last?.draft)
            #expect(records.baseline == first.baseline)
            #expect(records.plans.contains { $0.id == laptopPlan.id })
        }
    }
}
