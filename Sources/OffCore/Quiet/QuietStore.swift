import Foundation
import OffRules

package protocol QuietStore: Sendable {
    /// Returns the quiet times that end after `instant`, earliest first.
    func quietTimes(endingAfter instant: Date) throws -> [QuietTime]
    func save(_ quiet: QuietTime) throws
}

extension Storage {
    package var quiet: any QuietStore { store(SQLiteQuietStore.init, or: MockQuietStore.init) }
}
