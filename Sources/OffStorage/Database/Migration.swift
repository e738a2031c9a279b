/// One schema migration. A database's `user_version` is the number of migrations applied.
package struct Migration: Sendable {

    package let script: String
    /// Migrates data in Swift. It runs after all scripts, so it can use the current record types.
    let finish: @Sendable (Database) throws -> Void

    package init(_ script: String, finish: @escaping @Sendable (Database) throws -> Void = { _ in }) {
        (self.script, self.finish) = (script, finish)
    }
}
