/// The error enum of a Manager. Its `storage` case wraps the errors of its Store.
package protocol ManagerError: CodedError {
    static func storage(_ error: StorageError) -> Self
}

extension ManagerError {
    package init(_ error: any Error) { self = error as? Self ?? .storage(StorageError(error)) }

    /// Runs `work`, and returns the error that it threw, or `nil`.
    package static func catching(_ work: () throws -> Void) -> Self? {
        do {
            try work()
            return nil
        } catch {
            return Self(error)
        }
    }
}
