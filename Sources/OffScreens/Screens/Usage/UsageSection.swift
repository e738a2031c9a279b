import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Displays measured usage by day, app and hour. The initial range ends at the latest usage, whatever its age.
struct UsageSection: View {
    @Environment(ClockManager.self) private var clock
    @Environment(GuardManager.self) private var guardManager: GuardManager?
    @Environment(PlanManager.self) private var planManager
    @Environment(UsageManager.self) private var usage
    @Environment(WatchManager.self) private var watch
    @Environment(\.isPhone) private var isPhone
    @State private var dayCount = 30
    @State private var lastDay: Day?
    @State private var outcome: Result<UsageSummary, UsageError>?

    var body: some View {
        Card("Measured use") {
            switch outcome {
            case .success(let summary):
                controls(for: summary)
                UsageCharts(summary: summary)
            case .failure(let error):
                ErrorNotice(error)
            case nil:
                if usage.extent == nil, watch.watchedDays.isEmpty {
                    EmptyState("Nothing measured yet", message: emptyStateMessage, icon: .hourglass)
                }
            }
        }
        .onChange(of: [dayCount, lastDay?.number, usage.revision, watch.usageSummaries.count], initial: true) {
            outcome = usage.readSummary(
                days: dayCount, through: lastDay, watched: watch.watchedDays, plans: planManager.timeline, at: clock.now
            )
        }
    }

    private var emptyStateMessage: String {
        if isPhone {
            return "iOS does not tell Off your minutes. Those from a computer appear here if you sync with it."
        }
        let action =
            guardManager == nil ? "Import a browser’s history" : "Install the browser extension or import a history"
        return "\(action) in Settings, and your minutes will appear here by day, app and hour."
    }

    private func controls(for summary: UsageSummary) -> some View {
        Columns(minimum: 260, spacing: Theme.Space.small) {
            HStack(spacing: Theme.Space.extraSmall) {
                ForEach([7, 30, 90], id: \.self) { days in
                    Choice("\(days) days", isSelected: dayCount == days) { dayCount = days }
                }
            }
            HStack(spacing: 0) {
                IconButton("Earlier use", icon: .previous) { lastDay = summary.earlier }.disabled(
                    summary.earlier == nil)
                Text(
                    "\(summary.days.lowerBound.shortName) to \(summary.days.upperBound.shortName) \(summary.days.upperBound.month.year)"
                )
                .font(.label)
                .multilineTextAlignment(.center)
                .frame(maxWidth: .infinity)
                IconButton("Later use", icon: .next) { lastDay = summary.later }.disabled(summary.later == nil)
            }
        }
    }
}

struct UsageSectionPreviews: PreviewProvider {
    static var previews: some View {
        Page("Use", width: Theme.Width.wide) {
            TodayUsageCard()
            UsageSection()
        }
        .withPreviewManagers()
        .previewDisplayName("Four months in")
        Page("Use") { UsageSection() }.withPreviewManagers(.newcomer).previewDisplayName("Nothing measured")
    }
}
