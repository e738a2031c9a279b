import OffFoundation
import OffStatistics

// The text says "goes with" and never "causes", because the data is observational and causation may be reversed.

extension Comparison {
    package var title: String { self == .kept ? "Kept days against slips" : "Low use against high use" }

    var subject: String { self == .kept ? "Keeping your plan" : "Less use" }

    var confounderText: String {
        self == .kept ? "good days may simply be easier to keep" : "on good days it may simply be easier to keep away"
    }
}

extension Finding.Verdict {
    package var name: String { self == .tooEarly ? "Too early" : rawValue.sentenceCased }
}

extension Estimate {
    /// The confidence interval as text, such as "+0.3 to +2.1".
    package var range: String { "\(low.signedOneDecimalText) to \(high.signedOneDecimalText)" }
}

extension Finding {
    /// The difference and its interval, or the reason that there is no estimate.
    package var detail: String {
        if let estimate { return "\(estimate.difference.signedOneDecimalText) points, plausibly \(estimate.range)" }
        guard verdict == .tooEarly else { return "Your two kinds of day are just weekdays and weekends" }
        return missingDataText.map { "Needs \($0)" }
            ?? "Too few \(comparison == .kept ? "slips" : "heavier days") to compare"
    }

    /// The missing kept or measured Days. The text never requests broken or high-usage Days.
    var missingDataText: String? {
        guard missingDays > 0 else { return nil }
        return comparison == .kept ? missingDays.counting("more kept day") : missing.counting("more measured day")
    }
}

extension Evidence {
    package static let caveat = "This shows only what goes together, and good days may simply be easier to keep."
    package static let invitation = "To find out what a rule does for you, let a coin choose the days in a trial."

    /// Summarizes the findings of `comparison` in one or two sentences.
    package func summary(of comparison: Comparison) -> String {
        let findings = findings(for: comparison)
        let claims = [Finding.Verdict.higher, .lower].compactMap { verdict -> String? in
            let measures = findings.filter { $0.verdict == verdict }.map(\.measure.key)
            return measures.isEmpty ? nil : "\(verdict.rawValue) \(measures.listed())"
        }
        guard claims.isEmpty else {
            return
                "\(comparison.subject) goes with \(claims.joined(separator: " and with ")), but \(comparison.confounderText)."
        }
        guard let nearest = findings.min(by: { $0.missing < $1.missing }), nearest.missing > 0 else {
            return "No clear difference so far. There may be none, or one too small to see yet."
        }
        if let needed = nearest.missingDataText { return "Too early to tell. Off needs ratings from \(needed)." }
        return comparison == .kept
            ? "You have had too few slips to compare your kept days with, and that is good news."
            : "Your use has been too even to compare lighter days with heavier ones."
    }

    /// The comparison to show first: `kept`, unless only `lowUse` has enough Days.
    package var leading: Comparison {
        comparisons.first { findings(for: $0).contains { $0.verdict != .tooEarly } } ?? .kept
    }

    /// Suggests another method if there are too few broken Days for the `kept` comparison.
    package var alternative: String? {
        let kept = findings(for: .kept)
        guard leading == .kept, kept.allSatisfy({ $0.verdict == .tooEarly }),
            kept.contains(where: { $0.missingDays == 0 })
        else { return nil }
        return comparisons.contains(.lowUse)
            ? "A trial needs no slips. Off will also compare your lighter and heavier days, once it has enough of each."
            : "A trial needs no slips. Once your use is measured, Off can also compare your lighter and heavier days."
    }

    /// Returns the definition of the groups in `comparison`.
    package func groups(of comparison: Comparison) -> String {
        guard comparison == .lowUse, let lowUseThreshold else { return "A slip is a day partly kept or not kept." }
        guard lowUseThreshold > 0 else { return "Low use is your quieter half of days." }
        return "Low use is up to \(Int(lowUseThreshold.rounded(.up)).counting("minute")) a day."
    }
}
