import OffUI

/// Brings the Managers up to date. A screen calls `reload()` after a write, because an iPhone has no hook that runs
/// after each event.
struct ReloadAction: Sendable {
    /// Reloads whatever depends on the data that was written.
    let applyChanges: @MainActor () -> Void
    /// Reloads everything. Call it on a return from the background, after an erase, or to retry after a read error.
    let refresh: @MainActor () -> Void

    @MainActor func callAsFunction() { applyChanges() }
}

extension EnvironmentValues {
    var reload: ReloadAction {
        get { self[ReloadKey.self] }
        set { self[ReloadKey.self] = newValue }
    }
}

private struct ReloadKey: EnvironmentKey {
    static let defaultValue = ReloadAction(applyChanges: {}, refresh: {})
}
