import OffCore
import OffFoundation
import OffRules

extension InsightTextBuilder {
    var overrunSentence: String? {
        guard let use = metrics.use, use.totalOverrunMinutes > 0 else { return nil }
        let (days, minutes) = (
            formatDays(of: use.overrunMinutesByDay.keys.sorted()), formatMinutes(use.totalOverrunMinutes)
        )
        return use.overrunMinutesByDay.count == 1
            ? "On \(days), your use went \(minutes) minutes beyond the plan."
            : "On \(days), your use went \(minutes) minutes beyond the plan in all."
    }

    var missingCheckInsSentence: String? {
        guard metrics.tone == .sparse else { return nil }
        let missingCount = metrics.planDays - metrics.answeredDayCount
        return missingCount == 1
            ? "1 plan day has no check-in, so this is only part of the picture."
            : "\(missingCount) plan days have no check-in, so this is only part of the picture."
    }

    var hardestDaySentence: String? {
        let hardest = metrics.hardestDays
        guard let card = hardest.first else { return nil }
        let days = formatDays(of: hardest.map(\.day))
        guard metrics.violationWeekdays.contains(card.day.weekday) else {
            let isKept = hardest.allSatisfy { $0.state == .kept && !metrics.unverifiedDays.contains($0.day) }
            return switch (card.checkIn?.urgeLevel, isKept) {
            case (.tookOver, true): "On \(days) the urge took over, and you kept your plan all the same."
            case (.tookOver, false): "On \(days) the urge took over."
            case (_, true): "On \(days) the urge would not let go, and you kept your plan all the same."
            case (_, false): "On \(days) the urge would not let go."
            }
        }
        let isException =
            metrics.violationWeekdays.count == 1 && metrics.tone == .good && metrics.unverifiedDays.isEmpty
        let violationSentence =
            switch (isException, hardest.count, card.state == .broken) {
            case (true, _, true): "\(days) was the exception: the plan slipped."
            case (true, _, false): "\(days) was the exception: the plan only partly held."
            case (_, 1, true): "\(days) was the hardest day: the plan slipped."
            case (_, 1, false): "\(days) was the hardest day: the plan only partly held."
            case (_, ...3, true): "\(days) were the hardest days: the plan slipped."
            case (_, ...3, false): "\(days) were the hardest days: the plan only partly held."
            case (_, _, true): "On \(days) the plan slipped."
            case (_, _, false): "On \(days) the plan only partly held."
            }
        let urgeSentences: [UrgeLevel?: String] = [
            .tookOver: "The urge took over.", .persistent: "The urge would not let go.",
        ]
        return [violationSentence, urgeSentences[card.checkIn?.urgeLevel]].compactMap(\.self).joined(separator: " ")
    }

    var otherViolationsSentence: String? {
        let hardest = metrics.hardestDays.map(\.day.weekday)
        let otherDayNames = metrics.violationWeekdays.filter { !hardest.contains($0) }.map(\.name)
        guard hardest.count <= 3, (1...2).contains(otherDayNames.count) else { return nil }
        return otherDayNames.count == 1
            ? "\(otherDayNames[0]) was difficult too." : "\(otherDayNames.listed()) were difficult too."
    }

    var urgeTimeSentence: String? {
        metrics.urges.peakHour.map { "Urges came most often between \($0.start.name) and \($0.end.name)." }
    }

    var urgeNeedSentence: String? {
        metrics.mostFrequentNeed.map {
            $0 == .automatic
                ? "The reason you gave most was plain habit." : "The need you named most was \($0.rawValue)."
        }
    }

    var lowMoodSentence: String? { metrics.wasMoodLow ? "Your mood was low for much of the week, so go gently." : nil }

    var usageIncreaseSentence: String? {
        guard let use = metrics.use, let previousMinutes = use.minutesBefore, isNotable(use.minutes - previousMinutes)
        else { return nil }
        return "Your use rose from \(previousMinutes.counting("minute")) to \(formatMinutes(use.minutes))."
    }
}
