import OffFoundation

/// The outcome variable of a trial.
package enum TrialMeasure: Hashable, CaseIterable, RawRepresentable, Sendable {
    /// The mean of the attributes that were rated that Day.
    case wellbeing
    case attribute(Attribute)

    package static let allCases = [wellbeing] + Attribute.allCases.map(attribute)

    package init?(rawValue: String) {
        guard let match = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
        self = match
    }

    package var rawValue: String {
        if case .attribute(let attribute) = self { attribute.rawValue } else { "wellbeing" }
    }

    package var name: String { rawValue.sentenceCased }

}
