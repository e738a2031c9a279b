import Foundation
import OffFoundation
import OffStorage

/// The latest Day on which this device saved a record, and the zones that it was in. Neither syncs, and a restore leaves
/// the latest Day as it is.
package protocol ClockStore: Sendable {
    func latestDay() throws -> Day?
    /// Makes each later save raise the latest Day to `today` and record a changed `zone`, in the same transaction.
    func setSaveDay(_ today: Day, in zone: String)
    func pastZones() throws -> [PastZone]
    /// Loads the records that `ClockCorrection` reads.
    func loadRecordsToCorrect(at now: Moment) throws -> Records
    /// Backs up the database, and returns the backup's file.
    func backUp(at instant: Date) throws -> URL
    /// Saves the change that `makeChange` returns and sets the latest Day to `today`, in one transaction.
    func correct(today: Day, makeChange: () throws -> RecordChange) throws
}
