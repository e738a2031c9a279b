/// The states of one rule during one Day, by minute since the day start.
package struct ShieldHours: Hashable, Sendable {
    private static let states = Hours.allCases
    private static let base = states.count

    /// Each element packs a minute and the state from that minute into one integer, because a plan can have thousands.
    private let changes: [Int]

    /// - Parameter changes: The state changes in ascending order of `minute`.
    package init(_ changes: [(minute: Int, state: Hours)]) {
        self.changes = changes.map { $0.minute * Self.base + (Self.states.firstIndex(of: $0.state) ?? 0) }
    }

    var edges: [Int] { changes.map { $0 / Self.base } }

    func state(at minute: Int) -> Hours {
        let change = changes.last { $0 / Self.base <= minute } ?? changes.first ?? 0
        return Self.decodeState(change)
    }

    var isEverOpen: Bool { changes.contains { Self.decodeState($0) == .open } }

    private static func decodeState(_ change: Int) -> Hours { states[max(0, change % base)] }
}

extension ShieldHours: Codable {
    package init(from decoder: any Decoder) throws { changes = try decoder.singleValueContainer().decode([Int].self) }

    package func encode(to encoder: any Encoder) throws {
        var value = encoder.singleValueContainer()
        try value.encode(changes)
    }
}
