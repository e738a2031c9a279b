import OffFoundation

/// One of the six rated attributes. A higher rating is better for all of them.
package enum Attribute: String, CaseIterable, Codable, CodingKeyRepresentable, Sendable {
    case clarity = "clarity"
    case focus = "focus"
    case energy = "energy"
    case drive = "drive"
    case control = "control"
    case patience = "patience"

    package var name: String { rawValue.sentenceCased }

    /// The labels of the ratings 1 and 10.
    package var scaleLabels: (low: String, high: String) {
        switch self {
        case .clarity: ("Foggy", "Clear")
        case .focus: ("Scattered", "Absorbed")
        case .energy: ("Drained", "Lively")
        case .drive: ("Listless", "Eager")
        case .control: ("Pulled along", "In charge")
        case .patience: ("Irritable", "Unhurried")
        }
    }
}
