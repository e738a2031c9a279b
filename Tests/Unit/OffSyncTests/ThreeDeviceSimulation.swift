import Foundation
import OffApp
import OffCore
import OffFoundation
import OffRules
import OffStorage
import Testing

@testable import OffSync

/// Two synced devices with four weeks of kept weekdays, and a third that has an abandoned plan and joins later. Each has
/// its own sync directory, and the simulation copies files between them.
///
/// After each action it asserts that no completed Day has changed and that today has not loosened.
@MainActor
final class ThreeDeviceSimulation {
    private enum Action: CaseIterable {
        case sync, deliverFiles, writeNote, resolveNoteConflict, editPlan, changeBreak, importExport, importQuietTime
        case undoImport, backUp, restore, advanceDay, setClockBehind, setClockAhead, changeZone

        var weight: Int {
            switch self {
            case .sync, .editPlan: 5
            case .deliverFiles, .writeNote: 4
            case .advanceDay: 2
            default: 1
            }
        }
    }

    private static let daySeconds = 86_400.0

    private(set) var devices: [SyncDevice] = []
    /// The notes that were saved, and not deliberately replaced or removed.
    private(set) var notes: Set<String> = []
    private(set) var comparedBlockCount = 0
    private(set) var comparedKeptDayCount = 0

    private let fixture = SyncFixture()
    private var rng: SeededRandom
    private var connectedNames: Set<String> = []
    /// By device name. A restore drops these on purpose.
    private var unsentNotes: [String: Set<String>] = [:]
    private var backups: [String: [URL]] = [:]
    /// By device name: the earliest first Day of a plan that the device has had since it last had none after an undo.
    private var firstPlanDays: [String: Day] = [:]

    init(seed: UInt64) async throws {
        rng = SeededRandom(seed: seed)
        devices = try (0..<3).map { try fixture.device("device\($0)", skew: Double($0 * 60)) }
        for device in devices { try backUp(device) }
        try savePlan(on: devices[0], days: Weekday.mondayToFriday, daysAgo: 28)
        for day in (SyncFixture.today - 28)..<SyncFixture.today where !day.weekday.isWeekend {
            try devices[0].edit(on: day) { _ in }
        }
        try savePlan(on: devices[2], days: [.sun], daysAgo: rng.pick([10, 90]))
        for device in devices.prefix(2) { try await sync(device) }
    }

    func performRandomAction(step: Int) async throws {
        let device = rng.pick(devices)
        let action = rng.pick(Action.allCases.flatMap { Array(repeating: $0, count: $0.weight) })
        try await checkInvariants(on: device, during: action) {
            switch action {
            case .sync: try await sync(device)
            case .deliverFiles: try deliverFiles(from: rng.pick(devices), to: device, share: 0.6)
            case .writeNote: try writeNote("note \(step)", on: device)
            case .resolveNoteConflict: try resolveNoteConflict(on: device)
            case .editPlan: editPlan(on: device)
            case .changeBreak: changeBreak(on: device)
            case .importExport: try await device.import(rng.pick(devices).export())
            case .importQuietTime: try await importQuietTime(on: device)
            case .undoImport: try await device.undoLatestImport()
            case .backUp: try backUp(device)
            case .restore: try restore(device)
            case .advanceDay: advanceDay()
            case .setClockBehind: try useClockBehind(on: device)
            case .setClockAhead: useClockAhead(on: device)
            case .changeZone: startBreakFromWesternZone(on: device)
            }
        }
    }

    /// Delivers every file and syncs until all devices hold the same records.
    func converge() async throws {
        // A restored device answers the removals that it reads, and any device can answer with rule sets.
        for _ in 0..<4 {
            for from in devices { for to in devices { try deliverFiles(from: from, to: to, share: 1) } }
            for device in devices.shuffled(using: &rng) {
                try await checkInvariants(on: device, during: .sync) { try await sync(device) }
            }
        }
    }

    func connectNewDevice() async throws -> SyncDevice {
        let device = try fixture.device("newcomer")
        device.clock.now = devices[0].clock.now
        try await device.connect(to: findLocation(of: devices[0]))
        return device
    }

    /// Edits to different parts all survive. Of two edits to one rule the later wins, and the other is listed.
    func checkConcurrentEditsMerge() async throws {
        advanceDay()
        let order = devices.shuffled(using: &rng)
        if !order[0].managers().plan.hasPlan { try savePlan(on: order[0], days: Weekday.everyDay, daysAgo: 0) }
        try await converge()
        let start = devices.map(\.clock.now).max() ?? SyncFixture.start
        for (index, device) in order.enumerated() {
            device.clock.now = start + Double(index + 1) * 60
            saveEdit(on: device) { draft in
                draft.set(makeRule("own\(index)", site: "own\(index).test"), replacing: nil)
                if index == 0 { draft.reason = "From the first device" }
                if index > 0 { draft.set(makeRule("shared", site: "shared\(index).test"), replacing: nil) }
            }
        }
        try await converge()
        for device in devices {
            let managers = device.managers()
            let today = managers.plan.activePlan?.rules.flatMap(\.sites).map(\.name) ?? []
            let tomorrow = managers.plan.latestDraft?.rules.flatMap(\.sites).map(\.name) ?? []
            let isBreak = managers.plan.timeline.planBreak(on: managers.clock.today) != nil
            #expect(isBreak || Set(today) == ["own0.test", "own1.test", "own2.test", "shared1.test", "shared2.test"])
            #expect(Set(tomorrow) == ["own0.test", "own1.test", "own2.test", "shared2.test"], "an edit was lost")
            #expect(managers.plan.latestDraft?.reason == "From the first device", "an edit was lost")
            #expect(device.listConflictingParts().contains("rule:shared"))
        }
    }

    /// A rule that a restore brings back is still there after every device has synced.
    func checkRestoreSurvivesSync() async throws {
        advanceDay()
        let (restorer, editor) = (rng.pick(devices), rng.pick(devices))
        let backup = try restorer.backups.backUp(.manual, to: nil, at: restorer.clock.now).file
        saveEdit(on: editor) { try? $0.removeRule(named: "own0") }
        try await converge()
        advanceDay()
        try await converge()
        try await checkInvariants(on: restorer, during: .restore) { try restorer.restore(backup) }
        try await converge()
        for device in devices {
            #expect(device.managers().plan.latestDraft?.rule(named: "own0") != nil, "sync took back a restore")
        }
    }

    private func checkInvariants(on device: SyncDevice, during action: Action, _ perform: () async throws -> Void)
        async throws
    {
        let before = HistoryObservation(of: device)
        if let day = before.firstPlanDay { firstPlanDays[device.name] = min(firstPlanDays[device.name] ?? day, day) }
        try await perform()
        let after = HistoryObservation(of: device)
        let context: Comment = "\(action) on \(device.name)"

        if action != .restore, action != .undoImport, after.hasPlan || action != .sync {
            comparedKeptDayCount += before.keptDays.count
            #expect(before.keptDays.subtracting(after.keptDays).sorted() == [], context)
            #expect(after.streak >= before.streak || action == .advanceDay, context)
            // Another history that was in use on the same Day can bring its own rules for it.
            if action != .sync, action != .importExport {
                #expect(before.keptDayRules.allSatisfy { after.keptDayRules[$0.key] == $0.value }, context)
            }
        }
        #expect(after.latestQuietTimeEnd ?? .distantPast <= device.clock.now + Self.daySeconds, context)

        // An undo on this or another device can remove the only plan.
        if action == .undoImport || action == .sync, !after.hasPlan { firstPlanDays[device.name] = nil }
        guard after.today == before.today, let firstDay = firstPlanDays[device.name], firstDay < before.today else {
            return
        }
        comparedBlockCount += before.blocks.count
        #expect(before.blocks.subtracting(after.blocks).sorted() == [], context)
    }
}

// MARK: Actions

extension ThreeDeviceSimulation {
    private func sync(_ device: SyncDevice) async throws {
        if connectedNames.insert(device.name).inserted {
            for other in devices { try deliverFiles(from: other, to: device, share: 1) }
            try await device.connect(to: findLocation(of: device), plan: rng.pick([.local, .remote]))
        } else {
            try await device.sync()
        }
        unsentNotes[device.name] = []
    }

    /// Every device that is in use checks in on a plan day before the Day ends.
    private func advanceDay() {
        for device in devices {
            if connectedNames.contains(device.name) { checkIn(on: device) }
            device.clock.now += Self.daySeconds
        }
    }

    private func checkIn(on device: SyncDevice) {
        let managers = device.managers(loading: [.stats])
        let (now, timeline) = (managers.clock.now, managers.plan.timeline)
        managers.checkIn.save([.adherence(.yes)], on: now.day, isEdit: true, plans: timeline, at: now)
    }

    private func writeNote(_ note: String, on device: SyncDevice) throws {
        let weekdays = ((SyncFixture.today - 7)..<SyncFixture.today).filter { !$0.weekday.isWeekend }
        try device.edit(on: rng.pick(weekdays)) { draft in
            draft.ratings[rng.pick([.focus, .energy])] = AttributeRating(rawValue: rng.number(in: 0...10))
            notes.remove(draft.note)
            draft.note = note
            notes.insert(note)
            unsentNotes[device.name, default: []].insert(note)
        }
    }

    private func resolveNoteConflict(on device: SyncDevice) throws {
        guard let checkIn = try device.records().checkIns.first(where: { !$0.otherEdits.isEmpty }) else { return }
        let other = rng.pick(checkIn.otherEdits)
        if rng.nextBool(0.5) {
            notes.remove(other.draft.note)
            try device.database.save(checkIn.removing(other, at: device.clock.now))
        } else {
            if !other.draft.note.isEmpty { notes.remove(checkIn.note) }
            try device.database.save(checkIn.keeping(other, at: device.clock.now))
        }
    }

    /// Off refuses some of these edits, such as the removal of the only rule.
    private func editPlan(on device: SyncDevice) {
        var rule = PlanDraft(rng.pick(PlanPreset.allCases), apps: [rng.pick([.x, .reddit, .tiktok])]).firstRule
        (rule.name, rule.isStrict) = (rng.pick(["main", "second", "third"]), rng.nextBool(0.3))
        let kind = rng.number(in: 0...5)
        guard kind > 0 else {
            device.managers(loading: [.stats]).plan.cancelPendingChange(at: device.now)
            return
        }
        saveEdit(on: device) { draft in
            switch kind {
            case 1: draft.reason = "Reason \(rule.name)"
            case 2: try? draft.removeRule(named: rule.name)
            default: draft.set(rule, replacing: rule.name)
            }
        }
    }

    private func changeBreak(on device: SyncDevice) {
        let (plan, now) = (device.managers(loading: [.stats]).plan, device.now)
        if let last = plan.breaks.last, rng.nextBool(0.5) {
            plan.endBreak(id: last.id, at: now)
        } else {
            plan.addBreak(from: now.day + 1, through: now.day + 2, at: now)
        }
    }

    private func importQuietTime(on device: SyncDevice) async throws {
        var records = Records()
        records.quietTimes = [
            QuietTime(id: rng.recordID(), start: device.clock.now - 60, end: device.clock.now + 3650 * Self.daySeconds)
        ]
        let file = fixture.root.appending(path: "quiet.json")
        try ExportFile.data(for: records, today: device.now.day).write(to: file)
        // The device whose clock is furthest behind would otherwise limit it again.
        for other in devices { other.clock.now = devices.map(\.clock.now).max() ?? other.clock.now }
        try await device.import(file)
    }

    private func backUp(_ device: SyncDevice) throws {
        let file =
            try rng.nextBool(0.5) ? device.export() : device.backups.backUp(.manual, to: nil, at: device.clock.now).file
        backups[device.name, default: []].append(file)
    }

    /// The first backup of each device is from before its first plan.
    private func restore(_ device: SyncDevice) throws {
        try device.restore(rng.pick(backups[device.name] ?? []))
        let export = try String(contentsOf: device.export(), encoding: .utf8)
        notes.subtract(unsentNotes[device.name, default: []].filter { !export.contains("\"\($0)\"") })
        editPlan(on: device)
    }

    /// With fewer than three check-ins, a clock that is behind cannot be told from one that was ahead.
    private func useClockBehind(on device: SyncDevice) throws {
        guard try device.records().checkIns.count >= 3 else { return }
        withClock(of: device, offsetDays: -rng.pick([60, 425])) {
            device.confirmClock()
            editPlan(on: device)
        }
    }

    private func useClockAhead(on device: SyncDevice) {
        withClock(of: device, offsetDays: rng.pick([7, 425])) {
            checkIn(on: device)
            editPlan(on: device)
        }
        device.confirmClock()
    }

    /// At 09:00 UTC it is still yesterday in Honolulu.
    private func startBreakFromWesternZone(on device: SyncDevice) {
        device.clock.zone = TimeZone(identifier: "Pacific/Honolulu") ?? .gmt
        device.confirmClock()
        let managers = device.managers(loading: [.stats])
        let now = managers.clock.now
        managers.plan.addBreak(from: now.day + 1, through: now.day + 1, at: now)
        device.clock.zone = .gmt
    }

    private func withClock(of device: SyncDevice, offsetDays: Int, _ work: () -> Void) {
        device.clock.now += Double(offsetDays) * Self.daySeconds
        work()
        device.clock.now -= Double(offsetDays) * Self.daySeconds
    }

    private func saveEdit(on device: SyncDevice, _ edit: (inout PlanDraft) -> Void) {
        let managers = device.managers(loading: [.stats])
        var draft = managers.plan.latestDraft ?? PlanDraft(.evening, apps: [.x])
        edit(&draft)
        managers.plan.save(draft, at: managers.clock.now)
    }

    private func savePlan(on device: SyncDevice, days: Set<Weekday>, daysAgo: Int) throws {
        var draft = PlanDraft(.evening, apps: [.x])
        draft.firstRule.days = days
        _ = device.managers(loading: [])
        try device.database.save(
            PlanSnapshot(
                draft, createdAt: device.clock.now - Double(daysAgo) * Self.daySeconds,
                effectiveFrom: device.now.day - daysAgo))
    }

    private func makeRule(_ name: String, site: String) -> Rule {
        var rule = Rule(name: name)
        rule.sites = [Site(site)].compactMap(\.self)
        return rule
    }

    private func findLocation(of device: SyncDevice) -> URL { fixture.root.appending(path: "location-\(device.name)") }

    /// Copies `share` of the files that `from` wrote, and sometimes one under a second name as well.
    private func deliverFiles(from: SyncDevice, to: SyncDevice, share: Double) throws {
        let (source, target) = (findLocation(of: from), findLocation(of: to))
        for location in [source, target] {
            try FileManager.default.createDirectory(at: location, withIntermediateDirectories: true)
        }
        // File names are random, so only the order of writing is the same in each run.
        let missing = try fixture.files(in: source).subtracting(fixture.files(in: target)).filter {
            $0.contains(from.name)
        }
        .map { path in
            (path, try source.appending(path: path).resourceValues(forKeys: [.contentModificationDateKey]))
        }
        .sorted { $0.1.contentModificationDate ?? .distantPast < $1.1.contentModificationDate ?? .distantPast }
        for (path, _) in missing where rng.nextBool(share) {
            let directory = target.appending(path: path).deletingLastPathComponent()
            try FileManager.default.createDirectory(at: directory, withIntermediateDirectories: true)
            let duplicate = directory.appending(path: SyncPath(device: "", volume: "").file)
            for file in [target.appending(path: path)] + (rng.nextBool(0.2) ? [duplicate] : []) {
                try FileManager.default.copyItem(at: source.appending(path: path), to: file)
            }
        }
    }
}
