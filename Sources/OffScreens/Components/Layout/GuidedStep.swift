import OffUI

/// A numbered step in a card. Only the current step is expanded, and earlier steps are marked as done.
struct GuidedStep<Content: View>: View {
    private let number: Int
    private let title: String
    private let isDone: Bool
    private let isCurrent: Bool
    private let content: Content

    /// - Parameter isDone: Overrides the completion state of a step that can be completed out of order.
    init(_ number: Int, _ title: String, currentStep: Int, isDone: Bool? = nil, @ViewBuilder content: () -> Content) {
        (self.number, self.title) = (number, title)
        (self.isDone, isCurrent) = (isDone ?? (number < currentStep), number == currentStep)
        self.content = content()
    }

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.medium) {
            heading
            if isCurrent {
                VStack(alignment: .leading, spacing: Theme.Space.medium) { content }
                    .announcing("Step \(number): \(title)")
            }
        }
    }

    private var heading: some View {
        HStack(spacing: Theme.Space.medium) {
            Group {
                if isDone { Icon.check.image } else { Text("\(number)") }
            }
            .font(.label)
            .foregroundStyle(isCurrent ? .onAccent : .accent)
            .frame(width: 28, height: 28)
            .filled(isCurrent ? .accent : .accentFill, in: Circle())
            Text(title).font(.control).foregroundStyle(isCurrent ? .primaryText : .secondaryText).fullWidth()
            if isDone { Text("Done").secondaryStyle().fixedSize() }
        }
        .accessibilityElement(children: .combine)
    }
}
