import OffUI

/// Displays a label above a control. Outside a `Form`, SwiftUI hides the label of a text field or picker.
struct Field<Content: View>: View {
    private let name: String
    private let hint: String?
    private let content: Content

    init(_ name: String, hint: String? = nil, @ViewBuilder content: () -> Content) {
        self.name = name
        self.hint = hint
        self.content = content()
    }

    var body: some View {
        VStack(alignment: .leading, spacing: 6) {
            Text(name).font(.label).accessibilityHidden(true)
            content.textFieldStyle(.roundedBorder).pickerStyle(.menu).labelsHidden()
            if let hint { Text(hint).secondaryStyle(.footnote) }
        }
        .fullWidth()
    }
}

/// A toggle with a title and a line of detail.
struct ExplainedToggle: View {
    private let title: String
    private let detail: String
    @Binding private var isOn: Bool

    init(_ title: String, detail: String, isOn: Binding<Bool>) {
        self.title = title
        self.detail = detail
        _isOn = isOn
    }

    var body: some View {
        Toggle(isOn: $isOn) { TitleAndDetail(title, detail: detail) }
    }
}
