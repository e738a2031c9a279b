@MainActor
extension Optional where Wrapped == PaywallManager {
    /// Returns `true` for every theme if there is no paywall.
    package func unlocks(_ theme: ColorTheme) -> Bool { self?.unlocks(theme) ?? true }

    /// Returns `selected` if it is unlocked, and otherwise `standard`. The stored selection is unchanged.
    package func theme(for selected: ColorTheme) -> ColorTheme { unlocks(selected) ? selected : .standard }
}
