import Foundation
import OffFoundation

/// A complete copy of the database.
package struct BackupSnapshot: Identifiable, Hashable, Sendable {
    package enum Reason: String, CaseIterable, Codable, Sendable {
        case daily = "daily"
        case manual = "manual"
        case beforeRestore = "beforeRestore"
        case beforeRemoval = "beforeRemoval"

        package var name: String {
            switch self {
            case .daily: "Automatic"
            case .manual: "Made by you"
            case .beforeRestore: "Saved before a restore"
            case .beforeRemoval: "Saved before records were removed"
            }
        }
    }

    package let file: URL
    package let madeAt: Date
    package let reason: Reason
    package let byteCount: Int
    /// The number of times the clock had moved backwards between backups when this one was created.
    package let clockRollbackCount: Int

    package init(file: URL, madeAt: Date, reason: Reason, byteCount: Int, clockRollbackCount: Int = 0) {
        self.file = file
        self.madeAt = madeAt
        self.reason = reason
        self.byteCount = byteCount
        self.clockRollbackCount = clockRollbackCount
    }

    package var id: URL { file }

    /// The formatted file size, such as "84 KB" or "12.5 MB".
    package var size: String {
        let tenths = byteCount / 100_000
        return tenths < 10 ? "\(max(1, byteCount / 1000)) KB" : "\(tenths / 10).\(tenths % 10) MB"
    }
}

extension Sequence<BackupSnapshot> {
    /// The backups in reverse creation order, regardless of clock changes.
    var latestFirst: [BackupSnapshot] {
        sorted { ($0.clockRollbackCount, $0.madeAt) > ($1.clockRollbackCount, $1.madeAt) }
    }
}

/// The result of a restore, including the location of the replaced data.
package struct RestoreReport: Equatable, Encodable, Sendable {
    package let checkIns: Int
    /// The path of the backup of the replaced data, or of the copy of the corrupt database.
    package let replaced: String
    package let wasDamaged: Bool

    private enum CodingKeys: String, CodingKey {
        case checkIns = "checkIns"
        case replaced = "replaced"
        case wasDamaged = "wasDamaged"
    }
}

extension Date {
    /// Returns text such as "today at 09:00", "yesterday at 21:15" or "2 March 2026 at 08:10".
    package func formatPastTime(relativeTo now: Moment) -> String {
        let moment = now.calendar.moment(at: self)
        let names = [now.date: "today", now.date - 1: "yesterday"]
        return "\(names[moment.date] ?? moment.date.nameWithYear) at \(moment.time.name)"
    }
}
