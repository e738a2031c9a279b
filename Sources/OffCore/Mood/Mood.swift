/// The five mood levels, which match Daylio's.
package enum Mood: Int, CaseIterable, Codable, Sendable {
    case awful = 1
    case bad, okay, good, great

    package var name: String {
        switch self {
        case .awful: "Awful"
        case .bad: "Bad"
        case .okay: "Okay"
        case .good: "Good"
        case .great: "Great"
        }
    }
}
