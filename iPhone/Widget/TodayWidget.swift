import OffCore
import OffScreens
import SwiftUI
import WidgetKit

@main
struct TodayWidget: Widget {
    var body: some WidgetConfiguration {
        StaticConfiguration(kind: "glance", provider: Provider()) { EntryView(widgetEntry: $0.widgetEntry) }
            .configurationDisplayName("Today")
            .description("Your streak, what is open now, and the way to your check-in.")
            .supportedFamilies([.systemSmall, .systemMedium])
    }
}

private struct TodayTimelineEntry: TimelineEntry {
    let widgetEntry: WidgetEntry

    var date: Date { widgetEntry.date }
}

private struct Provider: TimelineProvider {
    private var entries: [TodayTimelineEntry] {
        WidgetTimeline.entries(in: AppGroup.files, from: Date(), zone: .current).map(TodayTimelineEntry.init)
    }

    func placeholder(in context: Context) -> TodayTimelineEntry { TodayTimelineEntry(widgetEntry: .sample(at: Date())) }

    func getSnapshot(in context: Context, completion: @escaping @Sendable (TodayTimelineEntry) -> Void) {
        completion(context.isPreview ? placeholder(in: context) : entries[0])
    }

    /// The timeline is reloaded every three hours, so that the widget detects a time zone change.
    func getTimeline(in context: Context, completion: @escaping @Sendable (Timeline<TodayTimelineEntry>) -> Void) {
        completion(Timeline(entries: entries, policy: .after(Date() + 3 * 3600)))
    }
}

private struct EntryView: View {
    @Environment(\.widgetFamily) private var family
    let widgetEntry: WidgetEntry

    var body: some View {
        let scheme = Bundle.main.object(forInfoDictionaryKey: "OffScheme") as? String ?? "off"
        WidgetEntryView(widgetEntry, isWide: family == .systemMedium)
            .containerBackground(for: .widget) { WidgetEntryView.background }
            .widgetURL(URL(string: "\(scheme)://\(widgetEntry.link)"))
    }
}
