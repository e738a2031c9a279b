import OffApp
import OffCore
import OffFoundation
import OffInsight
import OffUI

struct InsightListScreen: View {
    private static let pageLength = 12

    @Environment(ClockManager.self) private var clock
    @Environment(InsightManager.self) private var insightManager
    @State private var visibleWeekCount = InsightListScreen.pageLength

    var body: some View {
        let weeks = insightManager.weeks
        Page("Weekly insights", subtitle: "What went well, what was hard, and one change to try.") {
            if let error = insightManager.error { ErrorNotice(error) }
            if weeks.isEmpty {
                Card {
                    EmptyState(
                        "No insights yet", message: insightManager.availability.explanation ?? "", icon: .lightbulb)
                }
            } else {
                if let explanation = insightManager.availability.explanation { Notice(explanation) }
                RowGroup {
                    ForEach(weeks.prefix(visibleWeekCount).compactMap(insightManager.insight(for:)), content: row)
                }
            }
            if weeks.count > visibleWeekCount {
                Button("Show earlier weeks") { visibleWeekCount += Self.pageLength }.buttonStyle(.secondary)
            }
        }
        .preloadingWeeks(Array(weeks.prefix(visibleWeekCount)))
    }

    private func row(for insight: WeeklyInsight) -> some View {
        NavigationLink {
            InsightScreen(week: insight.week)
        } label: {
            HStack(spacing: Theme.Space.medium) {
                Columns(minimum: 240, spacing: Theme.Space.small) {
                    TitleAndDetail(insight.headline, detail: insight.week.weekName(relativeTo: clock.today))
                    HStack(spacing: Theme.Space.extraSmall) {
                        ForEach(insight.metrics.days) { DayDot($0.state, size: 24) }
                    }
                    .frame(maxWidth: .infinity, maxHeight: .infinity, alignment: .leading)
                }
                Icon.next.image.secondaryStyle(.footnote)
            }
            .padding(.horizontal, Theme.Space.large)
            .padding(.vertical, Theme.Space.medium)
            .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
    }
}

struct InsightListScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { InsightListScreen() }.withPreviewManagers(.threeDaysIn).previewDisplayName("None")
        NavigationStack { InsightListScreen() }.withPreviewManagers().previewDisplayName("Four months in")
    }
}
