import Foundation
import OffStorage

extension Database {
    /// Opens `file` and migrates it to the current format.
    package static func open(_ file: URL) throws -> Database { try open(file, migrations: Migration.all) }

    /// Creates an in-memory database in the current format.
    package static func inMemory() throws -> Database {
        let database = try Database(path: ":memory:")
        try database.migrate(Migration.all)
        return database
    }

    /// - Throws: `databaseTooNew` if the version is above the current format.
    package func formatVersion() throws -> Int { try formatVersion(atMost: Migration.all.count) }
}
