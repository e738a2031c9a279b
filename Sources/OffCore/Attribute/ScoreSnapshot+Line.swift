import OffFoundation

extension ScoreSnapshot {
    /// Returns the score at equal time intervals from the baseline to now, in about `limit` values at most.
    ///
    /// A week without a score change repeats the previous value. In a long history each value is the mean of several
    /// weeks.
    package func makeSeries(limit: Int) -> [Double] {
        guard let first = history.first, let last = history.last else { return [score] }
        var weeklyScores: [Double] = []
        for (point, next) in zip(history, history.dropFirst()) {
            weeklyScores += Array(repeating: point.score, count: (next.week - point.week) / 7)
        }
        let step = weeklyScores.count / limit + 1
        let means = stride(from: 0, to: weeklyScores.count, by: step).compactMap {
            weeklyScores[$0...].prefix(step).mean
        }
        let start = baseline.map { [Double($0.rawValue)] } ?? (means.isEmpty ? [first.score] : [])
        return start + means + [last.score]
    }
}
