import OffCore
import OffFoundation
import OffRules
import OffUI

struct DayScreen: View {
    let day: Day

    var body: some View {
        Page(day.weekday.name, eyebrow: day.nameWithYear) { Card("What Off recorded") { DayDetails(day: day) } }
    }
}

/// Links to `DayScreen` if the Day has pauses or measured usage.
struct DayLink: View {
    let card: DayCard

    var body: some View {
        if !card.pauses.isEmpty || card.usageSummary?.minutes ?? 0 > 0 {
            NavigationLink("See this day’s use and pauses") { DayScreen(day: card.day) }.buttonStyle(.quiet)
        }
    }
}

/// Displays the check-in, the usage by hour and app, and the pauses of `day`, whatever its age.
struct DayDetails: View {
    @Environment(AppState.self) private var appState
    @Environment(ClockManager.self) private var clock
    @Environment(StatsManager.self) private var stats
    @Environment(UrgeManager.self) private var urgeManager
    @Environment(UsageManager.self) private var usage
    @State private var pauses: [UrgeSnapshot] = []
    @State private var usageIntervals: [UsageInterval] = []

    let day: Day

    var body: some View {
        let card = stats.card(for: day, pauses: pauses, usage: usageIntervals, at: clock.now)
        let summary = UsageSummary(day...day, of: usageIntervals, plans: stats.dayHistory.plans, calendar: calendar)
        VStack(alignment: .leading, spacing: Theme.Space.large) {
            DaySummary(card: card) { appState.startCheckIn(on: day) }.announcing("\(day.longName): \(card.status.name)")
            if !summary.apps.isEmpty { HourlyAndAppUsageCharts(summary: summary) }
            if !card.pauses.isEmpty {
                VStack(alignment: .leading, spacing: Theme.Space.medium) {
                    Eyebrow("Pauses").foregroundStyle(.secondaryText).heading(.h3)
                    PaginatedList(card.pauses, pageSize: 12, row: row)
                }
            }
        }
        .onChange(of: [day.number, usage.revision], initial: true) { loadDetails() }
        .onChange(of: urgeManager.interventions) { loadDetails() }
    }

    private var calendar: DayCalendar { clock.now.calendar.historicalCalendar(on: day) }

    private func row(for pause: UrgeSnapshot) -> some View {
        let time = calendar.moment(at: pause.at).time
        return HStack(spacing: Theme.Space.medium) {
            if let app = pause.app { AppIconTile(app) } else { IconBadge(.wind, size: 28) }
            TitleAndDetail(
                "\(time.name) · \(pause.app?.name ?? "An urge")",
                detail: [outcome(of: pause), pause.need?.name].compactMap(\.self).joined(separator: " · "))
        }
        .accessibilityElement(children: .combine)
    }

    private func outcome(of pause: UrgeSnapshot) -> String {
        switch pause.outcome {
        case .resisted: "You walked away"
        case .gaveIn: pause.pass == nil ? "You went ahead" : "You took a pass"
        case .proceeded: "You went on after the pause"
        case .abandoned: "You gave no answer"
        }
    }

    private func loadDetails() {
        pauses = urgeManager.pauses(in: day...(day + 1))
        usageIntervals = usage.intervals(in: (day - 1)...(day + 1))
    }
}

struct DayScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { DayScreen(day: PreviewContainer.today - 11) }.withPreviewManagers().previewDisplayName(
            "A day")
    }
}
