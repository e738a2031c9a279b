import OffCore
import OffFoundation
import OffUI

/// Displays one month's grid next to the adherence rates of its year. Paging keeps the rendering cost constant.
struct MonthsSection: View {
    @State private var selectedMonth: Month?

    /// The months, oldest first. Must not be empty.
    let months: [AdherenceMonth]

    var body: some View {
        Columns {
            MonthCard(month: months[displayedIndex]) { pager("month", step: 1) }
            rates
        }
    }
}

extension MonthsSection {
    private var displayedIndex: Int { months.lastIndex { $0.month == selectedMonth } ?? months.count - 1 }

    private func pager(_ unit: String, step: Int) -> some View {
        HStack(spacing: 0) {
            IconButton("Earlier \(unit)", icon: .previous) {
                selectedMonth = months[max(0, displayedIndex - step)].month
            }
            .disabled(displayedIndex == 0)
            IconButton("Later \(unit)", icon: .next) {
                selectedMonth = months[min(months.count - 1, displayedIndex + step)].month
            }
            .disabled(displayedIndex == months.count - 1)
        }
    }

    /// The 12-month page that contains the displayed month, counted back from the latest. A history of at most 6 months
    /// gets 6.
    private var displayedYear: [Month] {
        let last = months[displayedIndex].month.advanced(by: (months.count - 1 - displayedIndex) % 12)
        return Array(last.advanced(by: months.count > 6 ? -11 : -5)...last)
    }

    private var rates: some View {
        let displayedYear = displayedYear
        let rates = displayedYear.map { month in months.last { $0.month == month }?.rate }
        let rateLabels = zip(displayedYear, rates).compactMap { month, rate in
            rate.map { "\(month.name) \($0.percentText)" }
        }
        return Card {
            PagedHeading(
                title: "Month by month",
                detail: [displayedYear[0], displayedYear[displayedYear.count - 1]].map { "\($0.shortName) \($0.year)" }
                    .joined(separator: " to ")
            ) {
                if months.count > 12 { pager("year", step: 12) }
            }
            if rateLabels.isEmpty {
                EmptyState(
                    "No rate yet", message: "Say whether you kept your plan, and the month gets its bar.", icon: .bars)
            } else {
                ChartFrame(
                    summary: "Share of days kept: \(rateLabels.listed()).", yLabels: ["0%", "50%", "100%"],
                    xLabels: .columns(displayedYear.map { String($0.name.prefix(displayedYear.count > 6 ? 1 : 3)) })
                ) {
                    BarPlot(values: rates, axisMaximum: 1).fill(ThemeColor.accent.opacity(0.55))
                    BarPlot(
                        values: zip(displayedYear, rates).map { $0 == months[displayedIndex].month ? $1 : nil },
                        axisMaximum: 1
                    ).fill(.accent)
                }
                Text("A partly kept day counts half. Days with no check-in are left out.").secondaryStyle(.footnote)
            }
        }
    }
}

/// A card heading with pagination buttons.
struct PagedHeading<Pager: View>: View {
    let title: String
    let detail: String
    @ViewBuilder let pager: Pager

    var body: some View {
        HStack(alignment: .top, spacing: 0) {
            VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                Text(title).font(.cardTitle).heading(.h2)
                Text(detail).secondaryStyle()
            }
            .fullWidth()
            pager
        }
    }
}
