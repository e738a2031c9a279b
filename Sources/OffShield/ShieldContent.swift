import Foundation

/// The text on a shield. It contains no times, because iOS caches it.
public struct ShieldContent: Equatable, Sendable {
    /// The notification that opens the pause on iOS versions where a shield cannot open Off.
    public static let invitation = (title: "Take a moment", text: "Tap to pause in Off.")

    public private(set) var title = "This is closed"
    public private(set) var text = "It is part of your plan in Off."
    public let walkAway = "Walk away"
    /// The title of the pause button, or `nil` if no pass can be granted.
    public private(set) var pause: String? = "Pause"

    /// Reads `files` without writing. An unknown `token` gets generic text.
    public init(
        for token: ShieldToken?, files: any ShieldFiles, at instant: Date = Date(), in zone: TimeZone = .current
    ) {
        guard let evaluator = try? ShieldEvaluator(ShieldStore(files), at: instant, in: zone),
            let (target, blocks) = evaluator.target(of: token), let cause = blocks.map(\.cause).min()
        else { return }
        let causeText =
            switch cause {
            case .quietTime: "This is a quiet time."
            case .outsideHours: "It is outside your hours."
            case .budgetSpent: "Today’s minutes are used up."
            case .opensSpent: "Today’s opens are used up."
            case .pauseFirst: "You asked for a pause before it opens."
            }
        title = cause == .pauseFirst ? "A moment before \(target.name)" : "\(target.name) is closed"
        text = evaluator.table.reason.isEmpty ? causeText : "\(causeText)\n\n“\(evaluator.table.reason)”"
        if blocks.contains(where: \.isStrict) { pause = nil }
    }
}

extension ShieldEvaluator {
    /// Returns `nil` if the app has not written a table.
    init?(_ shieldStore: ShieldStore, at instant: Date, in zone: TimeZone) throws {
        guard let table = try shieldStore.table() else { return nil }
        self.init(table, reached: try shieldStore.reachedLimits(), at: instant, in: zone)
    }

    /// Returns the target of `token`. If several share it, it returns the one with the most blocks.
    func target(of token: ShieldToken?) -> (target: ShieldTable.Target, blocks: [Block])? {
        guard let token else { return nil }
        let blocks = blocks()
        return table.targets.indices.filter { table.targets[$0].tokens.contains(token) }
            .map { (target: table.targets[$0], blocks: blocks[$0] ?? []) }.max { $0.blocks.count < $1.blocks.count }
    }
}
