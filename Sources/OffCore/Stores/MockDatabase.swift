import OffFoundation
import OffStorage
import Synchronization

/// The in-memory database of the mock Stores.
package final class MockDatabase: Sendable {
    let days = Mutex<(today: Day?, latest: Day?)>((nil, nil))
    private let state: Mutex<(records: Records, injectedError: StorageError?)>
    private let changes = Mutex(ChangeSet())

    package init(_ records: Records = Records()) { state = Mutex((records, nil)) }

    /// While this is set, every write throws it.
    package var writeError: StorageError? {
        get { state.withLock { $0.injectedError } }
        set { state.withLock { $0.injectedError = newValue } }
    }

    package var records: Records { state.withLock { $0.records } }

    /// Returns the changes that were written since the previous call.
    package func takeChanges() -> ChangeSet {
        changes.withLock { changes in
            defer { changes = ChangeSet() }
            return changes
        }
    }

    /// Applies `change` atomically.
    package func write<Value: Sendable>(_ change: (inout Records) throws -> Value) throws -> Value {
        try state.withLock { state in
            if let injectedError = state.injectedError { throw injectedError }
            var records = state.records
            let result = try change(&records)
            changes.withLock { [old = state.records, records] in $0.insertDifferences(from: old, to: records) }
            state.records = records
            days.withLock { $0.latest = [$0.latest, $0.today].compactMap(\.self).max() }
            return result
        }
    }
}
