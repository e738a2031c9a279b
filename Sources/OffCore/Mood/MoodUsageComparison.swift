/// Compares mood with measured usage on the days that have both.
package struct MoodUsageComparison: Sendable {
    package struct Point: Equatable, Sendable {
        package let minutes: Double
        package let mood: Double
    }

    /// The days on one side of the median usage.
    package struct Half: Equatable, Sendable {
        package let dayCount: Int
        package let minutes: ClosedRange<Double>
        package let meanMood: Double

        fileprivate init?(_ points: [Point]) {
            guard points.count >= MoodUsageComparison.minimumDaysPerHalf, let first = points.first,
                let last = points.last
            else {
                return nil
            }
            dayCount = points.count
            minutes = first.minutes...last.minutes
            meanMood = points.map(\.mood).reduce(0, +) / Double(points.count)
        }
    }

    package static let minimumDaysPerHalf = 4

    /// The points, sorted by ascending usage.
    package let points: [Point]
    /// The two halves, or `nil` if either has fewer than `minimumDaysPerHalf` days.
    package let halves: (lowUsage: Half, highUsage: Half)?

    package init(moods: [MoodSnapshot], minutes: DailyMinutes) {
        let points = moods.compactMap { mood in minutes[mood.day].map { Point(minutes: $0, mood: mood.value) } }
            .sorted { ($0.minutes, $0.mood) < ($1.minutes, $1.mood) }
        let median = points.isEmpty ? 0 : points[(points.count - 1) / 2].minutes
        self.points = points
        halves = Half(points.filter { $0.minutes <= median }).flatMap { lowUsage in
            Half(points.filter { $0.minutes > median }).map { (lowUsage, $0) }
        }
    }
}
