import OffStorage

/// The backend of all Stores. Each topic adds a property for its Store, in the file of the Store's protocol.
package enum Storage: Sendable {
    case sqlite(Database, DataDirectory)
    case mock(MockDatabase)

    package init(directory: DataDirectory) throws { self = .sqlite(try directory.openDatabase(), directory) }

    /// The data directory, or `nil` for mock storage.
    package var directory: DataDirectory? {
        if case .sqlite(_, let directory) = self { directory } else { nil }
    }

    /// Creates a Store with `sqlite` or `mock`, according to the backend.
    package func store<Store>(_ sqlite: (Database) -> Store, or mock: (MockDatabase) -> Store) -> Store {
        switch self {
        case .sqlite(let database, _): sqlite(database)
        case .mock(let database): mock(database)
        }
    }

    /// Returns the changes that were committed since the previous call.
    package func takeChanges() -> ChangeSet {
        switch self {
        case .sqlite(let database, _): database.takeChanges()
        case .mock(let database): database.takeChanges()
        }
    }

    package var secrets: any SecretStore { directory?.secrets ?? MockSecretStore() }
}
