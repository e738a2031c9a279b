import OffUI

extension View {
    /// Adds a Done button above the keyboard of a multiline field. Requires an enclosing `NavigationStack`.
    func withDoneKey() -> some View { modifier(DoneKey()) }
}

private struct DoneKey: ViewModifier {
    @FocusState private var isFocused: Bool

    func body(content: Content) -> some View {
        content.focused($isFocused).toolbar {
            ToolbarItemGroup(placement: .keyboard) {
                // All multiline fields of a screen share one toolbar, so only the focused field adds its button.
                if isFocused {
                    Spacer()
                    Button("Done") { isFocused = false }
                }
            }
        }
    }
}
