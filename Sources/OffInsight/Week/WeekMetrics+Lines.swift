import OffCore
import OffFoundation
import OffRules

extension WeekMetrics {
    /// One metric, formatted for the detail screen and the prompt.
    package struct Line: Identifiable, Equatable, Encodable, Sendable {
        package let name: String
        package let value: String
        /// The value in the previous week, if available.
        package var before: String?

        package var id: String { name }

        var text: String { "\(name): \(value)" + (before.map { "; \($0) the week before" } ?? "") }

        private enum CodingKeys: String, CodingKey {
            case name = "name"
            case value = "value"
            case before = "before"
        }
    }

    /// All metrics except the ratings, omitting those without data.
    package var lines: [Line] {
        var lines = [Line(name: "Check-ins", value: "\(checkIns) of 7 days")]
        func appendLine(_ name: String, _ value: String?, before: Int? = nil) {
            if let value { lines.append(Line(name: name, value: value, before: before.map(String.init))) }
        }
        if answeredDayCount > 0 {
            appendLine("Plan kept", "\(kept) of \(planDays.counting("plan day"))", before: previousKeptDayCount)
        }
        for state in [DayState.partly, .broken] where count(of: state) > 0 {
            appendLine(state.name, count(of: state).counting("day"))
        }
        if watchedDayCount > 0 {
            appendLine("Within the plan", "\(within) of \(watchedDayCount.counting("measured day"))")
        }
        let hardest = hardestDays.map(\.day.weekday.name)
        appendLine("Hardest day", (1...3).contains(hardest.count) ? hardest.listed() : nil)
        appendLine("Hardest hour", urges.peakHour?.name)
        appendLine("Urges resisted", urges.pauses == 0 ? nil : "\(resisted) of \(urges.pauses)")
        appendLine("Need named most", mostFrequentNeed?.name)
        if let use {
            appendLine(
                use.isEstimated ? "Estimated use" : "Measured use", use.minutes.counting("minute"),
                before: use.minutesBefore)
            appendLine(
                "Beyond the plan", use.totalOverrunMinutes == 0 ? nil : use.totalOverrunMinutes.counting("minute"))
        }
        return lines
    }

    package var ratingLines: [Line] {
        ratings.map { rating in
            let change = rating.change.map { " (\($0.signedOneDecimalText))" } ?? ""
            return Line(
                name: rating.attribute.name, value: "\(rating.mean.oneDecimalText) out of 10\(change)",
                before: rating.meanBefore?.oneDecimalText)
        }
    }
}
