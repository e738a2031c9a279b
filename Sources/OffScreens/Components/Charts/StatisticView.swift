import OffUI

/// Displays `value` above `caption`.
struct StatisticView: View {
    private let value: String
    private let caption: String

    init(_ value: String, _ caption: String) {
        self.value = value
        self.caption = caption
    }

    var body: some View {
        VStack(alignment: .leading, spacing: 0) {
            Text(value).font(.headlineTitle)
            Text(caption).font(.footnote)
        }
        .fullWidth()
        .accessibilityElement(children: .combine)
    }
}
