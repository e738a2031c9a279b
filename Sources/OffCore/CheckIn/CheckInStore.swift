import OffFoundation

package protocol CheckInStore: Sendable {
    /// Returns the check-ins from oldest to newest.
    func loadCheckIns() throws -> [CheckInSnapshot]
    func checkIn(on day: Day) throws -> CheckInSnapshot?
    func loadMoods(in days: ClosedRange<Day>) throws -> [MoodSnapshot]
    /// Passes the records of `day` to `change` and saves the modified ones, in one transaction.
    func updateAnswers(on day: Day, _ change: (DayAnswers) throws -> DayAnswers) throws
    /// Atomically merges `answers`, which were written concurrently with the stored records.
    /// - Parameter receipt: Saved in the same transaction.
    func merge(_ answers: DayAnswers, receipt: SettingSnapshot) throws
    /// Whether a receipt with the key of `receipt` has been saved.
    func containsReceipt(_ receipt: SettingSnapshot) throws -> Bool
}

extension CheckInStore {
    /// Updates the check-in of `day` without changing its mood.
    package func update(on day: Day, _ change: (CheckInSnapshot?) throws -> CheckInSnapshot) throws {
        try updateAnswers(on: day) { DayAnswers(day: day, checkIn: try change($0.checkIn), mood: $0.mood) }
    }
}

extension Storage {
    package var checkIns: any CheckInStore { store(SQLiteCheckInStore.init, or: MockCheckInStore.init) }
}
