import OffCore
import OffFoundation
import OffUI

struct StreakCard: View {
    @ScaledMetric(relativeTo: .title) private var ringSize: CGFloat = 76

    let streak: Streak

    var body: some View {
        Card {
            HStack(spacing: Theme.Space.large) {
                progressRing
                VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                    Eyebrow("Streak").foregroundStyle(.secondaryText)
                    Text(streak.summary).font(.cardTitle).heading(.h2)
                    Text(explanation).secondaryStyle()
                    if streak.bestEver > streak.current {
                        Text("Your best is \(streak.bestEver.counting("day")).").secondaryStyle()
                    }
                }
                .fullWidth()
            }
        }
    }

    /// Shows the progress through the current cycle of seven kept days.
    private var progressRing: some View {
        let days = streak.current == 0 ? 0 : (streak.current - 1) % Streak.daysPerReserve + 1
        return ZStack {
            Circle().stroke(.accentFill, lineWidth: 8)
            if days > 0 {
                Circle()
                    .trim(to: CGFloat(days) / CGFloat(Streak.daysPerReserve))
                    .stroke(.accent, style: StrokeStyle(lineWidth: 8, lineCap: .round))
                    .rotationEffect(.degrees(-90))
            }
            Text("\(streak.current)").font(streak.current < 1000 ? .headlineTitle : .cardTitle)
        }
        .frame(width: ringSize, height: ringSize)
        .padding(Theme.Space.extraSmall)
        .accessibilityHidden(true)
    }

    private var explanation: String {
        if streak.totalDaysFollowed == 0 { return "Your first kept day starts it." }
        if streak.current == 0 {
            return "You have kept \(streak.totalDaysFollowed.counting("day")) in all. The next one starts a new run."
        }
        guard let days = streak.daysToNextReserve else { return "Each reserve covers one slip." }
        let remainingDaysText = days.counting("more day")
        return streak.reserve == 0
            ? "Keep your plan for \(remainingDaysText) to earn a reserve. It saves your streak after one slip."
            : "Keep your plan for \(remainingDaysText) to earn another reserve. Each saves your streak after one slip."
    }
}
