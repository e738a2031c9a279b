import OffFoundation
import OffRules

package struct MockTrialStore: TrialStore {
    private let database: MockDatabase

    package init(_ database: MockDatabase) { self.database = database }

    package func trials() -> [Trial] { database.records.trials }
    package func save(_ trial: Trial) throws { try database.write { $0.trials.upsert([trial]) } }
    package func transaction(_ work: () throws -> Void) throws { try work() }
}
