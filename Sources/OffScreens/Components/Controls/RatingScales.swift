import OffCore
import OffRules
import OffUI

/// Displays a slider from 1 to 10 for each attribute. The initial position, 0, means not rated.
struct RatingScales: View {
    @Binding var ratings: Ratings

    var body: some View {
        VStack(spacing: 0) {
            ForEach(Attribute.allCases, id: \.self) { attribute in
                RatingScale(attribute: attribute, rating: $ratings[attribute])
            }
        }
    }
}

private struct RatingScale: View {
    let attribute: Attribute
    @Binding var rating: AttributeRating?

    var body: some View {
        let (low, high) = attribute.scaleLabels
        HStack(alignment: .top, spacing: Theme.Space.small) {
            RowName(attribute.name).frame(minHeight: 32)
            VStack(spacing: 0) {
                Slider(value: position, in: 0...10, step: 1) { Text(attribute.name) }
                    .tint(rating == nil ? ThemeColor.outline : .accent)
                    .accessibilityValue(rating.map { "\($0.rawValue) of 10" } ?? "Not rated")
                    .accessibilityHint("1 is \(low.lowercased()), and 10 is \(high.lowercased()).")
                HStack(spacing: 0) {
                    Text(low)
                    Spacer(minLength: Theme.Space.extraSmall)
                    Text(high)
                }
                .secondaryStyle(.caption2)
                .accessibilityHidden(true)
            }
            Text(rating.map { "\($0.rawValue)" } ?? "–")
                .font(.control)
                .foregroundStyle(rating == nil ? .secondaryText : .accent)
                .fixedSize()
                .frame(minWidth: 26, minHeight: 32)
                .accessibilityHidden(true)
        }
    }

    private var position: Binding<Double> {
        Binding(get: { Double(rating?.rawValue ?? 0) }, set: { rating = AttributeRating(rawValue: Int($0.rounded())) })
    }
}

/// The leading label of a row of options. Screen readers skip it, because the row's control has the same label.
struct RowName: View {
    private let name: String

    init(_ name: String) { self.name = name }

    var body: some View {
        Text(name).font(.label).fixedSize().frame(minWidth: 74, alignment: .leading).accessibilityHidden(true)
    }
}
