import OffApp
import OffCore
import OffUI

/// Displays the streak statistics and the monthly calendars.
struct StreakScreen: View {
    @Environment(StatsManager.self) private var stats

    var body: some View {
        let streak = stats.streakMetrics
        Page("Streak", width: Theme.Width.wide) {
            Card(color: .hero) {
                Columns {
                    HStack(alignment: .top) {
                        StatisticView("\(streak.current)", streak.current == 1 ? "day in this run" : "days in this run")
                        StatisticView("\(streak.reserve)", "in reserve for a slip")
                    }
                    HStack(alignment: .top) {
                        StatisticView("\(streak.bestEver)", "in your best run")
                        StatisticView("\(streak.totalDaysFollowed)", "kept in all")
                    }
                }
            }
            .foregroundStyle(.onHero)
            if !stats.adherenceMonths.isEmpty { MonthsSection(months: stats.adherenceMonths) }
        }
    }
}

struct StreakScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { StreakScreen() }.withPreviewManagers(.firstDay).previewDisplayName("First day")
        NavigationStack { StreakScreen() }.withPreviewManagers().previewDisplayName("Four months in")
    }
}
