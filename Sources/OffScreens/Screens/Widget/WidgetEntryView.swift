import OffCore
import OffFoundation
import OffUI

/// The content of the widget. The system applies the margins and draws `background` behind it.
public struct WidgetEntryView: View {
    private let entry: WidgetEntry
    private let isWide: Bool

    public init(_ entry: WidgetEntry, isWide: Bool) {
        self.entry = entry
        self.isWide = isWide
    }

    public static var background: some View { Rectangle().fill(.hero) }

    public var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
            HStack {
                Eyebrow(entry.streak.map { $0.counting("day") } ?? "Off").fullWidth()
                    .accessibilityLabel(entry.streak.map { "Streak: \($0.counting("day"))" } ?? "Off")
                if entry.streak != nil { (entry.isClosed ? Icon.lock : .unlocked).image.font(.subheadline) }
            }
            Spacer(minLength: 0)
            Text(entry.headline).font(.system(.headline, design: .serif, weight: .semibold)).lineLimit(3)
            if isWide || entry.streak == nil { Text(entry.detail).font(.caption).lineLimit(2) }
            Spacer(minLength: 0)
            if entry.streak != nil {
                Label(entry.isCheckedIn ? "Checked in" : "Check in", icon: entry.isCheckedIn ? .checked : .circle)
                    .font(.system(.footnote, weight: .semibold))
            }
        }
        .foregroundStyle(.onHero)
        .accessibilityElement(children: .combine)
    }
}

struct WidgetEntryViewPreviews: PreviewProvider {
    static var previews: some View {
        Page("Widgets") {
            widget(isWide: false)
            widget(isWide: true)
        }
        .withPreviewManagers()
        .previewDisplayName("Small and medium")
    }

    private static func widget(isWide: Bool) -> some View {
        WidgetEntryView(.sample(at: PreviewContainer.instant), isWide: isWide)
            .padding(Theme.Space.regular)
            .frame(width: isWide ? 338 : 158, height: 158)
            .cardSurface(.hero)
    }
}
