import OffFoundation
import OffRules
import OffUI

/// Displays the open hours of each app over the week, with all rules combined.
struct PlanWeekCard: View {
    private static let nameWidth: CGFloat = 72

    let plan: PlanDraft
    let now: Moment

    var body: some View {
        Card("Your week", subtitle: "Colour shows when each app may open, with all your rules together.") {
            ForEach(PlanWeek(of: plan, dayStart: now.dayStart).groups, id: \.self, content: group)
            HoursScale(dayStart: now.dayStart).foregroundStyle(.secondaryText).padding(.leading, Self.nameWidth)
        }
    }

    private func group(_ group: PlanWeek.Group) -> some View {
        let apps = group.targets.map(\.app)
        return VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
            HStack(spacing: Theme.Space.small) {
                RuleIconTile(apps: apps, size: 28)
                Text(group.title).font(.label).fullWidth()
            }
            ForEach(group.runs, id: \.self) { row(for: $0, color: apps.color) }
        }
    }

    private func row(for run: PlanWeek.Run, color: AnyShapeStyle) -> some View {
        HStack(spacing: 0) {
            Text(run.name).secondaryStyle(.caption).frame(width: Self.nameWidth, alignment: .leading)
            HoursTrack(
                open: run.open, now: run.days.contains(now.day.weekday) ? now.time.minutes(since: now.dayStart) : nil,
                color: color)
        }
        .accessibilityElement()
        .accessibilityAddTraits(.isImage)
        .accessibilityLabel("\(run.name): \(run.hoursText(dayStart: now.dayStart))")
    }
}
