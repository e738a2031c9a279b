import OffUI

struct NumberedSteps: View {
    private let steps: [String]

    init(_ steps: [String]) { self.steps = steps }

    var body: some View {
        VStack(spacing: Theme.Space.medium) {
            ForEach(steps.indices, id: \.self) { index in
                HStack(spacing: Theme.Space.medium) {
                    Text("\(index + 1)").font(.label).foregroundStyle(.accent).frame(width: 28, height: 28).filled(
                        .accentFill, in: Circle())
                    Text(steps[index]).textSelection(.enabled).fullWidth()
                }
            }
        }
    }
}
