import OffFoundation

/// Generates the built-in text for a week. It is deterministic and needs no network.
package struct InsightTextBuilder {
    /// The smallest change in a mean rating that is reported. A single answer can cause a smaller one.
    static let notableChange = 0.5

    let metrics: WeekMetrics

    package init(_ metrics: WeekMetrics) { self.metrics = metrics }

    /// A short summary of the week.
    package var headline: String {
        let improvement = metrics.previousKeptDayCount.map { metrics.kept - $0 } ?? 0
        return switch metrics.tone {
        case .good where !metrics.unverifiedDays.isEmpty: "Mostly on plan"
        case .good where metrics.kept == metrics.planDays: "Every plan day kept"
        case .good where metrics.hadHighStrain: "Mostly kept, and not easily"
        case .good: improvement > 1 ? "A real step forward" : "A steady week"
        case .mixed where improvement > 1: "Finding your feet"
        case .mixed: metrics.kept * 2 > metrics.planDays ? "More kept than not" : "Ups and downs"
        case .hard: "A hard week"
        case .overrun: "More use than you planned"
        case .sparse where metrics.within == metrics.planDays && metrics.violationWeekdays.isEmpty:
            "Within your plan, as measured"
        case .sparse: "A week with some days unanswered"
        case .resting: "A week off the plan"
        }
    }

    package var text: String {
        let change = SuggestedChange(for: metrics)
        let positiveSentences =
            adherenceSentences
            + [withinPlanSentence, ratingIncreaseSentence, resistedUrgesSentence, usageDecreaseSentence].compactMap(
                \.self)
        let hard = [
            overrunSentence, missingCheckInsSentence, hardestDaySentence, otherViolationsSentence, urgeTimeSentence,
            urgeNeedSentence, describeRatingChange(.decrease),
            lowMoodSentence,
            usageIncreaseSentence,
        ].compactMap(\.self)
        let reassurance =
            [.hard, .overrun].contains(metrics.tone)
            ? ["A week like this says more about the plan’s fit than about you."] : []
        return InsightPassage.text([
            .wentWell: positiveSentences,
            .wasHard: hard.isEmpty ? ["Nothing that you recorded stands out as hard."] : hard + reassurance,
            .toTry: [change.title + ".", change.reason(in: metrics)],
        ])
    }
}

extension InsightTextBuilder {
    enum Direction: Double {
        case increase = 1
        case decrease = -1
    }

    func describeRatingChange(_ direction: Direction) -> String? {
        func signedChange(_ rating: WeekMetrics.Rating) -> Double { (rating.change ?? 0) * direction.rawValue }
        let changedRatings = metrics.ratings.filter { signedChange($0) >= Self.notableChange }.sorted {
            signedChange($0) > signedChange($1)
        }
        guard let largestChange = changedRatings.first, let previousMean = largestChange.meanBefore?.oneDecimalText
        else { return nil }
        let (name, currentMean) = (largestChange.attribute.rawValue, largestChange.mean.oneDecimalText)
        let names = changedRatings.dropFirst().map(\.attribute.rawValue)
        let others = names.count > 2 ? names.count.counting("other rating") : names.listed()
        return switch (direction, names.isEmpty) {
        case (.increase, true): "Your week’s average for \(name) rose from \(previousMean) to \(currentMean)."
        case (.increase, false):
            "Your week’s average for \(name) rose from \(previousMean) to \(currentMean), and \(others) went up with it."
        case (.decrease, true): "Your week’s average for \(name) dipped from \(previousMean) to \(currentMean)."
        case (.decrease, false):
            "Your week’s average for \(name) dipped from \(previousMean) to \(currentMean), and \(others) went down with it."
        }
    }

    func isNotable(_ minutes: Int) -> Bool { minutes >= max(10, (metrics.use?.minutesBefore ?? 0) / 10) }

    /// Returns text such as "40", or "about 40" if usage is estimated.
    func formatMinutes(_ minutes: Int) -> String {
        metrics.use?.isEstimated == true ? "about \(minutes)" : "\(minutes)"
    }

    /// Returns up to three weekday names ("Monday and Friday"), and otherwise a count ("5 days").
    func formatDays(of days: [Day]) -> String {
        days.count > 3 ? days.count.counting("day") : days.map(\.weekday.name).listed()
    }
}
