import OffCore
import OffFoundation
import OffUI

/// Offers one button that marks as kept all unanswered Days whose measured usage was within the plan.
struct ConfirmDaysCard: View {
    @Environment(CheckInManager.self) private var checkInManager
    @Environment(ClockManager.self) private var clock
    @Environment(\.reload) private var reload
    @State private var error: CheckInError?

    /// The Days to confirm, oldest first.
    let days: [Day]

    var body: some View {
        if let first = days.first, let last = days.last {
            Card(
                title, subtitle: "\(dateRangeText(first, last)) If that is true of your other devices too, confirm it."
            ) {
                if let error { ErrorNotice(error) }
                Button(days.count == 1 ? "Confirm this day" : "Confirm \(days.count) days", action: confirmDays)
                    .buttonStyle(.secondary)
            }
        }
    }

    private var title: String {
        days.count == 1 ? "One day was within your plan" : "\(days.count) days were within your plan"
    }

    private func dateRangeText(_ first: Day, _ last: Day) -> String {
        first == last
            ? "That is what Off measured on \(first.longName), which has no answer."
            : "That is what Off measured on the unanswered days from \(first.shortName) to \(last.shortName)."
    }

    private func confirmDays() {
        checkInManager.confirm(days, at: clock.currentMoment())
        error = checkInManager.error
        reload()
    }
}
