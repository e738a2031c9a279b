import OffUI

extension View {
    /// Styles sheet content and dismisses it when a link is opened. Otherwise iOS would delay presenting the pause.
    func asSheet() -> some View { modifier(SheetContent()) }
}

private struct SheetContent: ViewModifier {
    @Environment(AppState.self) private var appState
    @Environment(\.dismiss) private var dismiss

    func body(content: Content) -> some View {
        content.presentationBackground(.pageBackground).onChange(of: appState.openedLinkCount) { dismiss() }
    }
}
