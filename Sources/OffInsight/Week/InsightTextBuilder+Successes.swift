import OffCore
import OffFoundation
import OffRules

extension InsightTextBuilder {
    var adherenceSentences: [String] {
        let (kept, partly) = (metrics.kept, metrics.count(of: .partly))
        let checkInCountText = metrics.checkIns.counting("time")
        let checkInSentence = "You checked in \(checkInCountText), even when the answer was not the one you wanted."
        let encouragementSentence = "You are looking at your week as it was, and that is where change starts."
        switch metrics.tone {
        case _ where metrics.checkIns == 0: return [encouragementSentence]
        case .overrun: return ["You checked in \(checkInCountText).", encouragementSentence]
        case .hard where !metrics.unverifiedDays.isEmpty: return [checkInSentence]
        case _ where !metrics.unverifiedDays.isEmpty:
            return ["By your own answers, you kept your plan on \(kept) of \(metrics.planDays.counting("day"))."]
        case .good: return [keptDaysSentence]
        case .mixed where kept == 0:
            return ["You kept part of your plan on \(partly.counting("day")), and that counts."]
        case .mixed:
            let partlyKeptSentence = partly == 1 ? "It partly held on one more." : "It partly held on \(partly) more."
            return [keptDaysSentence, partly > 0 ? partlyKeptSentence : nil, recoverySentence].compactMap(\.self)
        case .hard where kept == 0: return [checkInSentence, "That honesty is what the rest is built on."]
        case .hard:
            let days = formatDays(of: metrics.days.filter { $0.state == .kept }.map(\.day))
            return ["You kept your plan on \(days), in a week when that was not easy.", checkInSentence]
        case .sparse where metrics.answeredDayCount == 0: return ["You checked in \(checkInCountText)."]
        case .sparse where kept == 0: return [checkInSentence]
        case .sparse where metrics.answeredDayCount == 1:
            return ["You answered for 1 plan day, and kept your plan on it."]
        case .sparse where kept == metrics.answeredDayCount:
            return ["You answered for \(kept) plan days, and kept your plan on every one of them."]
        case .sparse:
            return ["You answered for \(metrics.answeredDayCount) plan days, and kept your plan on \(kept) of them."]
        case .resting: return ["With no plan to answer for, you still checked in \(checkInCountText)."]
        }
    }

    var withinPlanSentence: String? {
        guard metrics.tone == .sparse, metrics.within > 0, metrics.violationWeekdays.isEmpty else { return nil }
        return
            "What Off could measure stayed within your plan on \(metrics.within) of \(metrics.watchedDayCount.counting("measured day"))."
    }

    var ratingIncreaseSentence: String? {
        if let increase = describeRatingChange(.increase) { return increase }
        guard metrics.ratings.count > 1, let highestRating = metrics.ratings.max(by: { $0.mean < $1.mean }),
            highestRating.mean >= 6,
            metrics.ratings.count(where: { $0.mean == highestRating.mean }) == 1,
            highestRating.change ?? 0 > -Self.notableChange
        else { return nil }
        return
            "\(highestRating.attribute.name) was your strongest rating, at \(highestRating.mean.oneDecimalText) on average for the week."
    }

    var resistedUrgesSentence: String? {
        switch (metrics.resisted, metrics.urges.pauses) {
        case (0, _): nil
        case (1, 1): "You paused for an urge, and walked away."
        case (2, 2): "You paused for 2 urges, and walked away from both."
        case (let resisted, let pauseCount) where resisted == pauseCount:
            "You walked away from all \(pauseCount) urges that you paused for."
        case (let resisted, let pauseCount): "You walked away from \(resisted) of \(pauseCount) urges."
        }
    }

    var usageDecreaseSentence: String? {
        guard let use = metrics.use, !use.isSevereOverrun, let previousValue = use.minutesBefore,
            isNotable(previousValue - use.minutes)
        else { return nil }
        return "Your use fell from \(previousValue) minutes to \(formatMinutes(use.minutes))."
    }

    private var keptDaysSentence: String {
        let (kept, days) = (metrics.kept, metrics.planDays.counting("day"))
        let isEveryDayKept = kept == metrics.planDays && kept > 2
        return switch (isEveryDayKept, metrics.previousKeptDayCount) {
        case (true, kept): "You kept your plan on all \(days), as you did the week before."
        case (true, let previousValue?) where previousValue < kept:
            "You kept your plan on all \(days), up from \(previousValue) the week before."
        case (true, _): "You kept your plan on all \(days)."
        case (false, let previousValue?) where previousValue < kept:
            "You kept your plan on \(kept) of \(days), up from \(previousValue) the week before."
        case (false, _): "You kept your plan on \(kept) of \(days)."
        }
    }

    private var recoverySentence: String? {
        zip(metrics.days, metrics.days.dropFirst()).first { $0.state == .broken && $1.state == .kept }
            .map { "After \($0.0.day.weekday.name)’s slip you were back the very next day." }
    }
}
