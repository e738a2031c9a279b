import OffCore
import OffFoundation
import OffUI

/// Displays the seven Days of this week and the summary of the selected Day.
struct WeekCard: View {
    @Environment(AppState.self) private var appState
    @State private var selectedDay: Day?

    let cards: [DayCard]
    let today: Day

    var body: some View {
        Card("This week") {
            HStack(spacing: 0) { ForEach(cards, content: dot) }
            if let card = cards.first(where: { $0.day == displayedDay }) {
                Divider()
                DaySummary(card: card) { appState.startCheckIn(on: card.day) }
                DayLink(card: card)
            }
        }
    }

    private var displayedDay: Day { selectedDay ?? today }

    private func dot(for card: DayCard) -> some View {
        Button {
            selectedDay = card.day
        } label: {
            VStack(spacing: 6) {
                Text(card.day.weekday.shortName)
                    .font(.system(.caption, weight: card.day == today ? .bold : .regular))
                    .foregroundStyle(card.day == today ? .primaryText : .secondaryText)
                DayDot(card.status, size: 30)
            }
            .padding(.vertical, Theme.Space.small)
            .frame(maxWidth: .infinity)
            .background { if card.day == displayedDay { Theme.controlShape.fill(.pageBackground) } }
            .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .accessibilityLabel("\(card.day.weekday.name): \(card.status.name)")
        .accessibilityAddTraits(card.day == displayedDay ? .isSelected : [])
    }
}
