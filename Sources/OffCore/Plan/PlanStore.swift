import OffFoundation
import OffRules
import OffStorage

package protocol PlanStore: Sendable {
    /// Loads the rules of `firstDay` and all later Days, or of every Day if `firstDay` is `nil`.
    func loadTimeline(from firstDay: Day?, at now: Moment) throws -> PlanTimeline
    /// Returns the Days that have a check-in, in ascending order.
    func loadCheckInDays() throws -> [Day]
    /// Whether this device has ever synced, so that another device may have its plan versions.
    func hasSynced() throws -> Bool
    /// Saves all of `change` or none of it.
    func save(_ change: RecordChange) throws
    /// Runs `work` with no concurrent writer between its reads and writes.
    func transaction(_ work: () throws -> Void) throws
}

extension Storage {
    package var plans: any PlanStore { store(SQLitePlanStore.init, or: MockPlanStore.init) }
}
