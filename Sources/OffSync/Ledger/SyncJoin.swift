import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// How a device with its own history joins a sync location. The location's baseline and day start stay, the selected
/// plan continues, and each history keeps the rules of its past Days.
struct SyncJoin {
    private static let settingKinds = [BaselineRating.kind, SettingSnapshot.kind]
    private static let planKinds = [PlanSnapshot.kind, BreakSnapshot.kind, EnforcedRuleSet.kind]

    /// What this device had of its own, where that of the location stays in force.
    private(set) var kept: [SyncReport.RetainedSetting] = []

    private let planChoice: PlanChoice
    private var remoteSettings = ReceivedBatch(device: "")
    /// `nil` unless the two plan histories are unrelated.
    private var remotePlans: Records?
    private var copiesToDrop: [(kind: RecordKind, copy: RecordCopy)] = []

    init(_ receivedBatches: [ReceivedBatch], meeting database: Database, plan planChoice: PlanChoice) throws {
        self.planChoice = planChoice
        let undone = Set(receivedBatches.flatMap(\.undone))
        let remote = try Database.inMemory()
        for incomingRecord in receivedBatches.lazy.flatMap(\.incomingRecords)
        where !undone.contains(incomingRecord.origin) {
            let isSetting = Self.settingKinds.contains { $0 === incomingRecord.kind }
            guard isSetting || Self.planKinds.contains(where: { $0 === incomingRecord.kind }) else { continue }
            if isSetting { remoteSettings.incomingRecords.append(incomingRecord) }
            _ = try? RecordTable(incomingRecord.kind, in: remote).receive(
                incomingRecord.copy, from: incomingRecord.origin)
        }

        let (localRecords, remoteRecords) = try (database.loadPlanRecords(), remote.loadPlanRecords())
        let ownIDs = Set(localRecords.plans.filter { $0.source == nil }.map(\.id))
        // A device that shares a version with the location, by an export or an earlier sync, merges like any other.
        if !localRecords.plans.isEmpty, !remoteRecords.plans.isEmpty,
            ownIDs.isDisjoint(with: remoteRecords.plans.map(\.id))
        {
            remotePlans = remoteRecords
            let hasRemotePlan = PlanTimeline(remoteRecords).firstOwnPlan != nil
            if !ownIDs.isEmpty, hasRemotePlan, planChoice == .remote { kept.append(.plan) }
        }

        let baseline = try remote.records(BaselineRating.self)
        for local in try database.records(BaselineRating.self) {
            guard baseline.contains(where: { $0.id == local.id && $0.rating != local.rating }) else { continue }
            copiesToDrop.append((BaselineRating.kind, try local.copy))
            kept.append(.baseline)
        }

        let daySettings = try [database, remote].flatMap {
            try $0.records(SettingSnapshot.self, where: "key = ?", SettingKey.days.name)
        }
        if daySettings.count == 2, daySettings[0].value != daySettings[1].value {
            copiesToDrop.append((SettingSnapshot.kind, try daySettings[0].copy))
            kept.append(.dayStart)
        }
        kept = kept.uniqued
    }

    /// Whether a backup must be made first.
    var supersedesRecords: Bool { !kept.isEmpty || remotePlans != nil }

    /// Returns `nil` if the plans merge as in any other run.
    /// - Parameter activeDays: The Days of the location's check-ins and watches.
    func makeCause(activeDays: Set<Day>) -> HistoryPreserver.Cause? {
        remotePlans.map { records in
            let timeline = PlanTimeline(
                versions: records.plans, breaks: records.breaks, ruleSets: records.ruleSets, answeredDays: activeDays)
            return .join(remote: timeline, activeDays: activeDays, plan: planChoice)
        }
    }

    /// Call it inside a transaction of `ledger`. Returns the number of records that changed.
    func adoptRemoteSettings(in ledger: SyncLedger) throws -> Int {
        guard !copiesToDrop.isEmpty else { return 0 }
        for (kind, copy) in copiesToDrop {
            try RecordTable(kind, in: ledger.database).store([:], under: kind.key(of: copy))
        }
        return try SyncMerge(ledger).merge([remoteSettings])
    }
}
