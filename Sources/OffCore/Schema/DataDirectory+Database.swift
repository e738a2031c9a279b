import Foundation
import OffFoundation
import OffStorage

extension DataDirectory {
    package func openDatabase() throws -> Database {
        // SQLite creates its auxiliary files with the database's mode. An existing file is not opened here, because
        // closing it would release the locks of this process's other connections.
        let descriptor = open(databaseFile.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        if descriptor >= 0 {
            close(descriptor)
        } else if errno != EEXIST {
            throw StorageError(errno: errno, path: url.path)
        }
        try checkDatabaseNotTruncated()
        return try Database.open(databaseFile)
    }

    /// Like `openDatabase`, but on a full or read-only disk it returns a snapshot, whose writes fail.
    package func openDatabaseForReading() throws -> Database {
        try Database.openForReading(databaseFile, migrations: Migration.all, open: openDatabase)
    }
}
