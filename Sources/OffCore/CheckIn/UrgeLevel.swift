import OffFoundation
import OffStorage

/// The strength of the user's urges over a day.
package enum UrgeLevel: String, CaseIterable, Codable, Sendable {
    case none = "none"
    case noticeable = "noticeable"
    case persistent = "persistent"
    case tookOver = "tookOver"

    /// The level as an integer from 0 to 3.
    package var strength: Int {
        switch self {
        case .none: 0
        case .noticeable: 1
        case .persistent: 2
        case .tookOver: 3
        }
    }

    package var name: String { self == .tookOver ? "Took over" : rawValue.sentenceCased }
}

extension UrgeLevel: SQLRepresentable {
    package init?(stored: Int) {
        guard Self.allCases.indices.contains(stored) else { return nil }
        self = Self.allCases[stored]
    }

    package var stored: Int { strength }
}
