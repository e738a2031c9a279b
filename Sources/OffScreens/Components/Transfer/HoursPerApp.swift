import OffCore
import OffFoundation
import OffRules
import OffTransfer
import OffUI

/// Displays the total time of an imported history and one bar per app.
struct HoursPerApp: View {
    let use: HistoryTotals

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.medium) {
            VStack(alignment: .leading, spacing: 2) {
                Text(use.minutes.durationText).font(.screenTitle)
                Text("That is \(use.minutesPerDay.durationText) a day, over \(use.days.count.counting("day")).")
                    .secondaryStyle()
            }
            ForEach(use.totals) { total in
                let time = total.minutes.durationText
                HStack(spacing: Theme.Space.medium) {
                    AppIconTile(total.app)
                    MeterRow(
                        name: total.app.name, amount: total.isEstimated ? "\(time), estimated" : time,
                        fraction: total.minutes / (use.totals.first ?? total).minutes,
                        color: AnyShapeStyle(total.app.adaptiveColor)
                    )
                }
            }
        }
    }
}
