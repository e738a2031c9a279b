import OffStorage

/// The underlying need that the user selected for an urge.
package enum UrgeNeed: String, CaseIterable, Codable, SQLRepresentable, Sendable {
    case distraction = "distraction"
    case anxiety = "anxiety"
    case connection = "connection"
    case tiredness = "tiredness"
    case automatic = "automatic"

    package var name: String {
        switch self {
        case .distraction: "Distraction"
        case .anxiety: "Anxiety"
        case .connection: "Connection"
        case .tiredness: "Tiredness"
        case .automatic: "Just habit"
        }
    }

    /// The text that suggests an alternative activity for the need.
    package var suggestion: String {
        switch self {
        case .distraction: "Name the thing you are putting off, and give it two minutes. You may stop after that."
        case .anxiety: "Write the worry down in one line, then the smallest thing you could do about it."
        case .connection: "Send one message to one person you would like to hear from."
        case .tiredness: "A feed is not rest. Put the screen down, drink some water, and close your eyes for a while."
        case .automatic: "Your hand got here before you did. Stand up, and leave the screen where it is."
        }
    }
}
