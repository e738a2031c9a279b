import OffRules
import OffStorage

package struct SQLiteTrialStore: TrialStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func trials() throws -> [Trial] { try database.records() }
    package func save(_ trial: Trial) throws { try database.save(trial) }
    package func transaction(_ work: () throws -> Void) throws { try database.transaction(work) }
}
