import OffCore
import OffFoundation
import OffUI

/// Displays a month as a grid. Tapping a Day shows its details below the grid.
struct MonthCard<Pager: View>: View {
    @State private var selectedDay: Day?

    private let month: AdherenceMonth
    private let pager: Pager

    init(month: AdherenceMonth, @ViewBuilder pager: () -> Pager) {
        self.month = month
        self.pager = pager()
    }

    var body: some View {
        Card {
            PagedHeading(title: "\(month.month.name) \(month.month.year)", detail: month.summary) { pager }
            grid
            Divider()
            if let day = selectedDay, day.month == month.month {
                DayDetails(day: day)
            } else {
                legend
            }
        }
    }
}

extension MonthCard {
    private var grid: some View {
        let firstDay = month.month.firstDay
        return LazyVGrid(columns: Array(repeating: GridItem(.flexible(), spacing: 0), count: 7), spacing: 2) {
            ForEach(Weekday.allCases, id: \.self) {
                Text($0.shortName).secondaryStyle(.caption).accessibilityHidden(true)
            }
            ForEach(Array(firstDay.monday..<firstDay), id: \.self) { _ in Color.clear.frame(height: 1) }
            ForEach(month.days, content: cell)
        }
    }

    private func cell(for status: DayStatus) -> some View {
        Button {
            selectedDay.toggle(status.day)
        } label: {
            VStack(spacing: 2) {
                Text("\(status.day.dayOfMonth)").secondaryStyle(.caption2)
                DayDot(status, size: 26)
            }
            .padding(.vertical, Theme.Space.extraSmall)
            .frame(maxWidth: .infinity)
            .background { if status.day == selectedDay { Theme.controlShape.strokeBorder(.accent, lineWidth: 1.5) } }
            .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .accessibilityLabel("\(status.day.longName): \(status.name)")
        .accessibilityAddTraits(status.day == selectedDay ? .isSelected : [])
    }

    private var legend: some View {
        Columns(minimum: 96, spacing: 6) {
            ForEach([DayState.kept, .partly, .broken, .unknown, .rest], id: \.self) {
                legendEntry(DayDot($0, size: 18), $0.name)
            }
            if let unconfirmedDay = month.days.first(where: \.isUnconfirmed) {
                legendEntry(DayDot(unconfirmedDay, size: 18), "To confirm")
            }
        }
        .accessibilityHidden(true)
    }

    private func legendEntry(_ dot: DayDot, _ name: String) -> some View {
        HStack(spacing: 6) {
            dot
            Text(name).secondaryStyle(.caption).fullWidth()
        }
    }
}

extension AdherenceMonth {
    /// A summary such as "87% kept · 1 day unknown".
    fileprivate var summary: String {
        let unknown = count(of: .unknown) == 0 ? "" : " · \(count(of: .unknown).counting("day")) unknown"
        return (rate.map { "\($0.percentText) kept" } ?? "No answers yet") + unknown
    }
}
