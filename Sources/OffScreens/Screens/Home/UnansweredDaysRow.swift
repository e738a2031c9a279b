import OffFoundation
import OffUI

/// Opens the check-in for the latest unanswered past Day. Answering restores the streak that such Days cost.
struct UnansweredDaysRow: View {
    @Environment(AppState.self) private var appState

    /// The unanswered Days, newest first.
    let days: [Day]
    let today: Day

    var body: some View {
        if let day = days.first {
            Button {
                appState.startCheckIn(on: day)
            } label: {
                RowLabel("How did \(day.name(relativeTo: today)) go?", detail: detail, icon: .history)
                    .padding(Theme.Space.regular)
                    .cardSurface()
            }
            .buttonStyle(.plain)
        }
    }

    private var detail: String {
        days.count == 1
            ? "Answer now and it still counts."
            : "\(days.count) days have no answer. Each still counts for your streak once you give one."
    }
}
