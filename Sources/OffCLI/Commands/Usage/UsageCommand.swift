import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules

extension Command {
    static let usage = Command(
        name: "usage", summary: "Show measured use by day and app",
        details: "Without --from and --to it shows all there is. A ~ marks minutes that were estimated from an import.",
        options: [.startDay, .endDay], examples: ["usage --from yesterday", "usage --to 2026-03-01 --json"]
    ) { invocation in
        let managers = try invocation.managers(for: [.watches])
        let today = managers.clock.today
        let (from, through) = try (invocation.day(.startDay, today: today), invocation.day(.endDay, today: today))
        let usageSummary = managers.usage.loadAppUsage(from: from, through: through)
        try managers.usage.error.throwIfPresent()
        let minutes = managers.usage.dailyMinutes(from: from, through: through, watched: managers.watch.watchedDays)
        try managers.usage.error.throwIfPresent()
        let summary = UsageCommandReport.Summary(
            days: minutes.dayCount, minutesPerDay: minutes.average?.roundedToFourDecimals)
        try invocation.console.report(UsageCommandReport(days: usageSummary.map(UsageRow.init), summary: summary)) {
            guard let average = minutes.average else {
                return
                    "No use was measured. Install the browser extension from Settings, or import a browser's history."
            }
            let total = "\(average.durationText) a day, over \(minutes.dayCount.counting("day"))."
            return usageSummary.isEmpty
                ? total : "\(formatUsageTable(of: usageSummary, for: invocation.console))\n\n\(total)"
        }
    }

    static let usageBefore = Command(
        name: "usage before", summary: "Say how many minutes a day you spent before your plan",
        details:
            "Time won back rests on this where there is no browser history from before the plan. It is for the apps "
            + "that the plan has today. 'none' takes it back.",
        operands: [Operand("MINUTES")], examples: ["usage before 120"]
    ) { invocation in
        let operand = invocation.operands[0]
        guard Int(operand) != nil || operand == "none" else {
            throw Failure(
                code: "invalidEarlierUse", message: "\(operand.quoted) is neither a whole number of minutes nor 'none'."
            )
        }
        let managers = try invocation.managers(for: [.plan])
        managers.watch.setEarlierMinutes(Int(operand), plans: managers.plan.timeline, at: managers.clock.now)
        try managers.watch.error.throwIfPresent()
        try invocation.console.report(["earlierMinutesPerDay": Int(operand)]) {
            Int(operand).map { "Before your plan you spent \(Double($0).durationText) a day." }
                ?? "Your estimate is removed."
        }
    }

    private static func formatUsageTable(of usageSummary: [AppUsage], for console: Console) -> String {
        let appColumnWidth = usageSummary.map(\.app.name.count).max() ?? 0
        func formatRow(_ day: String, _ app: String, _ time: String, _ opens: String) -> String {
            [day.padded(to: 10), app.padded(to: max(3, appColumnWidth)), time.padded(to: 12), opens].joined(
                separator: "  ")
        }
        let rows = usageSummary.map {
            formatRow("\($0.day)", $0.app.name, ($0.isEstimated ? "~" : "") + $0.minutes.durationText, "\($0.opens)")
        }
        return ([console.styled(formatRow("Day", "App", "Time", "Opens"), .dim)] + rows).joined(separator: "\n")
    }
}

extension Option {
    fileprivate static let startDay = Option("from", "DAY", help: "The first day to show")
    fileprivate static let endDay = Option("to", "DAY", help: "The last day to show")
}

private struct UsageCommandReport: Encodable {
    struct Summary: Encodable {
        let days: Int
        @Nullable var minutesPerDay: Double?

        private enum CodingKeys: String, CodingKey {
            case days = "days"
            case minutesPerDay = "minutesPerDay"
        }
    }

    let days: [UsageRow]
    let summary: Summary

    private enum CodingKeys: String, CodingKey {
        case days = "days"
        case summary = "summary"
    }
}

private struct UsageRow: Encodable {
    let day: Day
    let app: AppOrSite
    let minutes: Double
    let opens: Int
    let estimated: Bool

    init(_ use: AppUsage) {
        (day, app, opens, estimated) = (use.day, use.app, use.opens, use.isEstimated)
        minutes = use.minutes.roundedToFourDecimals
    }

    private enum CodingKeys: String, CodingKey {
        case day = "day"
        case app = "app"
        case minutes = "minutes"
        case opens = "opens"
        case estimated = "estimated"
    }
}
