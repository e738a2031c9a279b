import Foundation
import OffFoundation

/// A portable backup file name, such as `off-2026-03-18T09.00.00Z-daily.sqlite`.
///
/// A counter after the time is incremented whenever the clock moves backwards:
/// `off-2026-03-18T09.00.00Z-1-daily.sqlite`. The names therefore encode the creation order independently of the
/// database.
struct BackupName: CustomStringConvertible {
    /// A time less than this before the latest backup is attributed to waiting for the lock, not to a clock change.
    private static let clockToleranceSeconds = 60.0

    private(set) var madeAt: Date
    let reason: BackupSnapshot.Reason
    private(set) var clockRollbackCount = 0

    /// Creates a name that sorts after the name of `latest`.
    init(madeAt: Date, reason: BackupSnapshot.Reason, after latest: BackupSnapshot? = nil) {
        self.madeAt = Date(timeIntervalSince1970: madeAt.timeIntervalSince1970.rounded(.down))
        self.reason = reason
        guard let latest else { return }
        let isClockRolledBack = self.madeAt < latest.madeAt - Self.clockToleranceSeconds
        clockRollbackCount = latest.clockRollbackCount + (isClockRolledBack ? 1 : 0)
        if !isClockRolledBack { self.madeAt = max(self.madeAt, latest.madeAt + 1) }
    }

    init?(_ text: String) {
        let suffixComponents = text.dropFirst(25).dropLast(".sqlite".count).split(separator: "-")
        guard let instant = Date(rfc3339: String(text.dropFirst(4).prefix(20).map { $0 == "." ? ":" : $0 })),
            let reason = suffixComponents.last.flatMap({ BackupSnapshot.Reason(rawValue: String($0)) })
        else { return nil }
        self.init(madeAt: instant, reason: reason)
        clockRollbackCount = suffixComponents.first.flatMap { Int32($0) }.map { Int($0) } ?? 0
        guard description == text else { return nil }
    }

    var description: String {
        "off-\(madeAt.fileNameTimestamp)\(clockRollbackCount == 0 ? "" : "-\(clockRollbackCount)")-\(reason.rawValue).sqlite"
    }
}

extension Date {
    var fileNameTimestamp: String { String(rfc3339().prefix(19).map { $0 == ":" ? "." : $0 }) + "Z" }
}
