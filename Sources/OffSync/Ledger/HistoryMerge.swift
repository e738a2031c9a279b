import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// The part of a round that can change a Day's rules. It is merged first, in one transaction with the records that
/// `HistoryPreserver` adds, so a run that is cut off never leaves history rewritten.
struct HistoryMerge {
    private static let kinds = [
        PlanSnapshot.kind, BreakSnapshot.kind, EnforcedRuleSet.kind, Trial.kind, QuietTime.kind,
    ]

    private let receivedBatches: [ReceivedBatch]
    private let undone: [Origin]
    private let activeDays: Set<Day>
    private let join: SyncJoin?

    /// Moves the arrivals of those kinds out of `round`.
    init(extractingFrom round: inout [ReceivedBatch], join: SyncJoin?) {
        let undone = round.flatMap(\.undone)
        var history = ReceivedBatch(device: "")
        var activeDays: Set<Day> = []
        for index in round.indices {
            round[index].incomingRecords.removeAll { incomingRecord in
                if let day = incomingRecord.activeDay, !undone.contains(incomingRecord.origin) {
                    activeDays.insert(day)
                }
                guard Self.kinds.contains(where: { $0 === incomingRecord.kind }) else { return false }
                history.incomingRecords.append(incomingRecord)
                return true
            }
        }
        receivedBatches = history.incomingRecords.isEmpty ? [] : [history]
        (self.undone, self.activeDays, self.join) = (undone, activeDays, join)
    }

    /// Returns the number of records that changed.
    func apply(in ledger: SyncLedger, clock: any WallClock) throws -> Int {
        guard !receivedBatches.isEmpty || !undone.isEmpty || join != nil else { return 0 }
        let cause =
            join?.makeCause(activeDays: activeDays) ?? .sync(activeDays: activeDays, includesUndo: !undone.isEmpty)
        return try ledger.withTransaction {
            let changedCount = try ledger.database.preservingHistory(cause: cause, at: clock.now, zone: clock.zone) {
                // The undo goes first, so that the records of an undone import are never written.
                try SyncMerge(ledger).undo(undone) + SyncMerge(ledger).merge(receivedBatches)
            }
            return try changedCount + (join?.adoptRemoteSettings(in: ledger) ?? 0)
        }
    }
}

extension ReceivedBatch.IncomingRecord {
    /// The Day of a check-in or watch, or `nil` for any other arrival.
    var activeDay: Day? {
        guard kind === CheckInSnapshot.kind || kind === Watch.kind, !copy.isRemoved else { return nil }
        return kind.columns.firstIndex(of: "day").flatMap { Day(cell: copy.cells[$0]) }
    }
}
