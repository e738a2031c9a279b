import Foundation
import OffFoundation
import OffStorage

extension DataDirectory {
    /// Throws `databaseDamaged` if the database file is empty although backups exist. SQLite would treat it as new, but
    /// an erase deletes the backups too.
    func checkDatabaseNotTruncated() throws {
        var fileStatus = stat()
        guard stat(databaseFile.path, &fileStatus) == 0, fileStatus.st_size == 0,
            try !FileBackupStore(directory: self).listBackups().isEmpty
        else { return }
        throw StorageError.databaseDamaged(path: databaseFile.path, detail: "it was emptied or deleted")
    }
}
