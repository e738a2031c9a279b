import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffInsight
import OffUI

/// Displays the time saved and the evidence summary, with links to the detailed statistics.
struct ProgressScreen: View {
    @Environment(AttributeManager.self) private var attributeManager
    @Environment(ClockManager.self) private var clock
    @Environment(InsightManager.self) private var insightManager
    @Environment(StatsManager.self) private var stats

    var body: some View {
        Page("Progress", width: Theme.Width.wide) {
            Columns {
                VStack(spacing: Theme.Space.regular) {
                    TimeSavedCard()
                    if let evidence = stats.evidence { evidenceCard(from: evidence) }
                }
                VStack(spacing: Theme.Space.regular) {
                    sections
                    insights
                }
            }
        }
        .trackScreenView(.progress)
    }
}

extension ProgressScreen {
    private func evidenceCard(from evidence: Evidence) -> some View {
        let trialSummary = stats.trialOutcome.flatMap { $0.verdict == nil ? nil : $0.sentence }
        return Card {
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                Eyebrow("Is it working for me?").foregroundStyle(.accent).heading(.h2)
                Text(trialSummary ?? evidence.summary(of: evidence.leading)).font(
                    .system(.body, design: .serif, weight: .semibold))
                if trialSummary == nil, let alternative = evidence.alternative { Text(alternative).secondaryStyle() }
            }
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                TrialLink()
                NavigationLink(trialSummary == nil ? "See what this rests on" : "See your everyday comparison") {
                    EvidenceScreen()
                }.buttonStyle(.compact)
            }
        }
    }

    private var sections: some View {
        RowGroup {
            NavigationRow("Use", detail: usageDetail, icon: .hourglass) { UsageScreen() }
            NavigationRow("Streak", detail: stats.streakMetrics.summary, icon: .flame) { StreakScreen() }
            NavigationRow("Scores", detail: scoresDetail, icon: .progress) { ScoresScreen() }
            NavigationRow("Urges", detail: urgesDetail, icon: .wind) { UrgesScreen() }
        }
    }

    private var insights: some View {
        RowGroup {
            if let week = insightManager.availability.week, let insight = insightManager.insight(for: week) {
                NavigationRow(
                    "Last week: \(insight.headline.lowercased())", detail: week.weekName(relativeTo: clock.today),
                    icon: .lightbulb
                ) {
                    InsightScreen(week: week)
                }
            }
            NavigationRow(
                "Weekly insights", detail: insightManager.availability.explanation ?? "Every week so far",
                icon: .calendar
            ) {
                InsightListScreen()
            }
        }
    }

    private var usageDetail: String {
        stats.dailyMinutes?.filter { $0 >= clock.today - 7 }.average.map { "\($0.durationText) a day in the last week" }
            ?? "By day, hour and app"
    }

    private var scoresDetail: String {
        let trendLabels = [Momentum.rising, .falling].compactMap { momentum -> String? in
            let count = attributeManager.scores.count { $0.momentum == momentum }
            return count == 0 ? nil : "\(count) \(momentum.rawValue)"
        }
        return trendLabels.isEmpty ? "How you feel, week by week" : trendLabels.joined(separator: ", ")
    }

    private var urgesDetail: String {
        let (pauses, resisted) = stats.urgeTrend.reduce((0, 0)) { ($0.0 + ($1.pauses ?? 0), $0.1 + $1.resisted) }
        return pauses == 0 ? "When they come, and why" : "Walked away from \(resisted) of \(pauses) in eight weeks"
    }
}

private struct UsageScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(WatchManager.self) private var watch

    var body: some View {
        Page("Use", width: Theme.Width.wide) {
            UsageSection()
            let recentSummaries = watch.usageSummaries.filter { $0.day > clock.today - 7 && $0.sentence != nil }
            if !recentSummaries.isEmpty {
                RowGroup("Day by day") {
                    ForEach(recentSummaries.reversed(), id: \.day) { usageSummary in
                        NavigationRow(usageSummary.day.longName, detail: usageSummary.sentence, icon: .clock) {
                            DayScreen(day: usageSummary.day)
                        }
                    }
                }
            }
            MoodUsageCard()
        }
    }
}

private struct ScoresScreen: View {
    @Environment(AttributeManager.self) private var attributeManager
    @Environment(ClockManager.self) private var clock

    var body: some View {
        Page("Scores", width: Theme.Width.wide) { ScoresCard(scores: attributeManager.scores, today: clock.today) }
    }
}

private struct UrgesScreen: View {
    @Environment(StatsManager.self) private var stats

    var body: some View {
        Page("Urges", width: Theme.Width.wide) {
            Columns {
                UrgeTrendCard(weeks: stats.urgeTrend)
                if let pattern = stats.urgePattern { UrgePatternCard(pattern: pattern) }
            }
        }
    }
}

struct ProgressScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { ProgressScreen() }.withPreviewManagers(.firstDay).previewDisplayName("First day")
        NavigationStack { ProgressScreen() }.withPreviewManagers(.threeDaysIn).previewDisplayName("Three days in")
        NavigationStack { ProgressScreen() }.withPreviewManagers().previewDisplayName("Four months in")
        NavigationStack { UsageScreen() }.withPreviewManagers(.severalRules).previewDisplayName("Use")
        NavigationStack { ScoresScreen() }.withPreviewManagers().previewDisplayName("Scores")
        NavigationStack { ScoresScreen() }.withPreviewManagers(.tenYearsIn).previewDisplayName("Ten years of scores")
        NavigationStack { UrgesScreen() }.withPreviewManagers().previewDisplayName("Urges")
        NavigationStack { UrgesScreen() }.withPreviewManagers(.firstDay).previewDisplayName("No urges yet")
    }
}
