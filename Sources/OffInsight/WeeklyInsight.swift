import OffCore
import OffFoundation

/// Whether the last complete week has an insight.
package enum InsightAvailability: Equatable, Sendable {
    /// The user had not started using Off in that week.
    case notYet
    case missingCheckIns(week: Day, missing: Int)
    case available(week: Day)

    package var week: Day? {
        if case .available(let week) = self { week } else { nil }
    }

    /// The reason that there is no insight, or `nil` if there is one.
    package var explanation: String? {
        switch self {
        case .notYet:
            "Check in on \(WeekMetrics.minimumDayCount) days of a week, and its insight is here on the Monday after."
        case .missingCheckIns(_, let missing):
            "An insight needs \(WeekMetrics.minimumDayCount) check-ins in a week. Last week had \(missing == WeekMetrics.minimumDayCount ? "none" : "\(WeekMetrics.minimumDayCount - missing)")."
        case .available: nil
        }
    }
}

/// One week's insight with its metrics, for display.
package struct WeeklyInsight: Identifiable, Equatable, Sendable {
    package let snapshot: InsightSnapshot
    package let metrics: WeekMetrics

    package var id: Day { week }
    package var week: Day { metrics.week }
    package var headline: String { InsightTextBuilder(metrics).headline }
    package var passages: [InsightPassage] { InsightPassage.passages(in: snapshot.text) }
    package var change: SuggestedChange { SuggestedChange(for: metrics) }
}

extension InsightSnapshot {
    /// The `generatedBy` value of built-in text.
    package static let builtInAuthor = "off"

    package var isBuiltInText: Bool { generatedBy == Self.builtInAuthor }
    package var author: String { isBuiltInText ? "Off" : generatedBy }
}
