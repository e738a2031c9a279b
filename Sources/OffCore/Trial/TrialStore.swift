import OffRules

package protocol TrialStore: Sendable {
    func trials() throws -> [Trial]
    func save(_ trial: Trial) throws
    /// Runs `work` with no concurrent writer between its reads and writes.
    func transaction(_ work: () throws -> Void) throws
}

extension Storage {
    package var trials: any TrialStore { store(SQLiteTrialStore.init, or: MockTrialStore.init) }
}
