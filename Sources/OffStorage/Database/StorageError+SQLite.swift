import CSQLite
import Foundation
import OffFoundation

extension StorageError {
    init(sqliteCode code: Int32, connection: OpaquePointer?, path: String) {
        let detail = String(cString: sqlite3_errmsg(connection))
        let systemCode = sqlite3_system_errno(connection)
        let directory = URL(filePath: path).deletingLastPathComponent().path
        switch code & 0xFF {
        case SQLITE_READONLY, SQLITE_PERM: self = .readOnly(path: path)
        case SQLITE_FULL: self = .diskFull(path: path)
        case SQLITE_BUSY, SQLITE_LOCKED: self = .databaseBusy
        case SQLITE_CORRUPT, SQLITE_NOTADB: self = .databaseDamaged(path: path, detail: detail)
        case SQLITE_CANTOPEN where access(directory, F_OK) == 0 && access(directory, W_OK) != 0:
            self = .readOnly(path: directory)
        case SQLITE_CANTOPEN where systemCode != 0, SQLITE_IOERR where systemCode != 0:
            self.init(errno: systemCode, path: path)
        default: self = .storageFailed(detail: detail)
        }
    }
}
