import Observation
import OffFoundation
import OffStorage

/// Provides read access to moods, which check-ins and imports write.
@MainActor @Observable
package final class MoodManager {
    /// The moods of the recent days, oldest first.
    package private(set) var moods: [MoodSnapshot] = []
    /// The moods of all days, oldest first.
    package private(set) var history: [MoodSnapshot] = []
    package private(set) var error: MoodError?

    private let store: any MoodStore

    package init(store: any MoodStore) { self.store = store }

    package func findMood(on day: Day) -> MoodSnapshot? { history.last { $0.day == day } }

    package var observedData: [ChangeSource] { [.records(MoodSnapshot.self)] }

    /// Reads the Days in `changes`, or all Days if they are unknown.
    package func load(today: Day, changes: ChangeSet = .everything) {
        error = .catching {
            if let days = changes.findDays(of: MoodSnapshot.kind) {
                for day in days {
                    history.replaceElements(on: day, sortedBy: \.day, with: try store.loadMoods(in: day...day))
                }
            } else {
                history = try store.loadMoods(in: Day.all)
            }
            moods = history.filter { today.recentDays.contains($0.day) }
        }
    }
}

package enum MoodError: ManagerError, Equatable {
    case storage(StorageError)

    package var code: String {
        switch self {
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .storage(let error): error.errorDescription
        }
    }
}
