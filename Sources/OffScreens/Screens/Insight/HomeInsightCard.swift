import OffInsight
import OffUI

/// Links to last week's insight, or explains why there is none.
struct HomeInsightCard: View {
    @Environment(InsightManager.self) private var insightManager

    var body: some View {
        if let week = insightManager.availability.week, let insight = insightManager.insight(for: week) {
            let isNew = insightManager.unreadWeek == week
            NavigationLink {
                InsightScreen(week: week)
            } label: {
                RowLabel(
                    isNew ? "Your weekly insight is ready" : "Last week’s insight", detail: insight.headline,
                    icon: .lightbulb
                )
                .padding(Theme.Space.regular)
                .cardSurface()
                .overlay { if isNew { Theme.cardShape.strokeBorder(.accent, lineWidth: 1.5) } }
            }
            .buttonStyle(.plain)
        } else if let explanation = insightManager.availability.explanation {
            HStack(spacing: Theme.Space.medium) {
                IconBadge(.lightbulb)
                TitleAndDetail("Weekly insight", detail: explanation)
            }
            .padding(Theme.Space.regular)
            .cardSurface()
        }
    }
}
