import OffCore

extension Storage {
    package func makeBackupStore(reading json: any JSONObjectReader = FoundationObjectReader()) -> any BackupStore {
        switch self {
        case .sqlite(_, let directory): FileBackupStore(directory: directory, json: json)
        case .mock(let database): MockBackupStore(database)
        }
    }
}

extension Storage {
    package var clock: any ClockStore {
        store(
            { SQLiteClockStore($0, backups: makeBackupStore()) }, or: { MockClockStore($0, backups: makeBackupStore()) }
        )
    }
}
