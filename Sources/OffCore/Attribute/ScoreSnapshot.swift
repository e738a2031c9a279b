import OffFoundation
import OffRules

package enum Momentum: String, Codable, Sendable {
    case rising = "rising"
    case steady = "steady"
    case falling = "falling"

    private static let threshold = 0.3
    /// Prevents floating-point error from classifying a change of exactly 0.3 as `steady`.
    private static let tolerance = 1e-9

    init(change: Double) {
        self = abs(change) < Self.threshold - Self.tolerance ? .steady : change > 0 ? .rising : .falling
    }
}

/// One attribute's current score and its history.
package struct ScoreSnapshot: Identifiable, Equatable, Sendable {
    package struct Point: Equatable, Sendable {
        /// The Monday of the week in which the score was updated.
        package let week: Day
        package let score: Double
    }

    private static let minimumRatingsPerWeek = 3

    package let attribute: Attribute
    package let baseline: AttributeRating?
    package let score: Double
    /// The score change in the last complete week.
    package let change: Double
    /// The weekly scores, sorted from oldest to newest.
    package let history: [Point]

    package var id: Attribute { attribute }
    package var momentum: Momentum { Momentum(change: change) }

    /// Computes the score from every complete week of `checkIns`, which must be sorted by day. Returns `nil` if there
    /// is no score.
    ///
    /// Adherence is not an input, because scores would otherwise correlate with the plan by construction.
    package init?(_ attribute: Attribute, baseline: AttributeRating?, checkIns: [CheckInSnapshot], today: Day) {
        var score = baseline.map { Double($0.rawValue) }
        var change = 0.0
        var history: [Point] = []
        var remainingCheckIns = checkIns[...]
        while let week = remainingCheckIns.first?.day.monday, week < today.monday {
            var (sum, count) = (0, 0)
            while let checkIn = remainingCheckIns.first, checkIn.day < week + 7 {
                remainingCheckIns.removeFirst()
                guard let rating = checkIn.ratings[attribute] else { continue }
                sum += rating.rawValue
                count += 1
            }
            guard count >= Self.minimumRatingsPerWeek else { continue }
            let mean = Double(sum) / Double(count)
            let previousScore = score ?? mean
            let newScore = (previousScore + mean) / 2
            if week == today.monday - 7 { change = newScore - previousScore }
            score = newScore
            history.append(Point(week: week, score: newScore))
        }
        guard let score else { return nil }
        self.attribute = attribute
        self.baseline = baseline
        self.score = score
        self.change = change
        self.history = history
    }
}
