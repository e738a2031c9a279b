import OffFoundation
import OffRules
import OffStatistics

/// A variable that is rated daily.
package enum Measure: Hashable, Sendable {
    case attribute(Attribute)
    /// The imported mood, from 1 to 5.
    case mood

    /// The JSON value that identifies the measure.
    package var key: String {
        if case .attribute(let attribute) = self { attribute.rawValue } else { "mood" }
    }

    package var name: String { key.sentenceCased }
}

/// The two groups of Days that are compared.
package enum Comparison: String, CaseIterable, Encodable, Sendable {
    /// Compares kept Days with partly kept or broken Days.
    case kept = "kept"
    /// Compares low-usage Days with high-usage Days.
    case lowUse = "lowUse"
}

/// The result of one comparison for one measure.
package struct Finding: Identifiable, Equatable, Sendable {
    package enum Verdict: String, Encodable, Sendable {
        case tooEarly = "tooEarly"
        case unclear = "unclear"
        case higher = "higher"
        case lower = "lower"
    }

    package static let daysPerGroup = 8

    package let measure: Measure
    package let comparison: Comparison
    /// The number of rated Days in the kept or low-usage group.
    package let days: Int
    package let otherDays: Int
    /// `nil` if there are too few Days, or if the groups coincide with weekdays and weekends.
    package internal(set) var estimate: Estimate?

    package var id: String { "\(comparison.rawValue).\(measure.key)" }
    package var missingDays: Int { max(0, Self.daysPerGroup - days) }
    package var missingOtherDays: Int { max(0, Self.daysPerGroup - otherDays) }
    package var missing: Int { missingDays + missingOtherDays }

    package var verdict: Verdict {
        guard missing == 0 else { return .tooEarly }
        return estimate?.verdict ?? .unclear
    }

    package var isClear: Bool { verdict == .higher || verdict == .lower }
}

extension Finding: Encodable {
    private enum CodingKeys: String, CodingKey {
        case measure = "measure"
        case comparison = "comparison"
        case verdict = "verdict"
        case difference = "difference"
        case low = "low"
        case high = "high"
        case days = "days"
        case otherDays = "otherDays"
        case missing = "missing"
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(measure.key, forKey: .measure)
        try fields.encode(comparison, forKey: .comparison)
        try fields.encode(verdict, forKey: .verdict)
        try fields.encode(estimate?.difference.roundedToFourDecimals, forKey: .difference)
        try fields.encode(estimate?.low.roundedToFourDecimals, forKey: .low)
        try fields.encode(estimate?.high.roundedToFourDecimals, forKey: .high)
        try fields.encode(days, forKey: .days)
        try fields.encode(otherDays, forKey: .otherDays)
        try fields.encode(missing, forKey: .missing)
    }
}

extension Estimate {
    package var verdict: Finding.Verdict { low > 0 ? .higher : high < 0 ? .lower : .unclear }
}
