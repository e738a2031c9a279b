import OffShield
import OffUI

/// The system picker for apps and sites. Its tokens are opaque to Off.
@MainActor
public protocol AppPicker: Sendable {
    /// Returns the selected tokens, or `nil` if the user cancels.
    func pickApps(titled title: String, startingWith tokens: Set<ShieldToken>) async -> Set<ShieldToken>?

    /// Returns a system-rendered view with the name and icon of `token`.
    func label(for token: ShieldToken) -> AnyView
}
