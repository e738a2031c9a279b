import Foundation
import OffFoundation
import OffRules

extension UrgeSnapshot {
    /// The usage that a pause interrupts can be reported as ending up to this long after the pause started.
    private static let overlapToleranceSeconds: TimeInterval = 5

    /// The time at which an abandoned pause at a blocked site can be resolved, or `nil` for any other pause.
    var resolvesAt: Date? {
        outcome == .abandoned && app != nil ? at + Double(UsageSpan.openGapMilliseconds / 1000) : nil
    }

    fileprivate func wasResisted(despite usage: [UsageInterval], and pauses: [UrgeSnapshot], at now: Date) -> Bool {
        guard let end = resolvesAt, end <= now, let owner = app?.owner else { return false }
        let wasBypassed = pauses.contains { other in
            guard other.app?.owner == owner else { return false }
            let proceeded = other.outcome == .proceeded || other.outcome == .gaveIn ? other.updatedAt ?? other.at : nil
            return (other.pass?.start ?? proceeded).map((at...end).contains) ?? false
        }
        return !wasBypassed
            && !usage.contains { $0.start < end && $0.end > at + Self.overlapToleranceSeconds && $0.app.owner == owner }
    }
}

extension [UrgeSnapshot] {
    /// Marks an abandoned pause at a blocked site as resisted if no pass or usage of that app followed within five
    /// minutes, because users often just close the tab. The stored record is unchanged, as usage can arrive late.
    package func resolvingOutcomes(using usage: [UsageInterval], at now: Date) -> [UrgeSnapshot] {
        guard contains(where: { $0.resolvesAt != nil }) else { return self }
        let (usageByDay, pauses) = (Dictionary(grouping: usage, by: \.day), Dictionary(grouping: self, by: \.day))
        return map { pause in
            guard pause.resolvesAt != nil else { return pause }
            var pause = pause
            let days = [pause.day, pause.day + 1]
            if pause.wasResisted(
                despite: days.flatMap { usageByDay[$0] ?? [] }, and: days.flatMap { pauses[$0] ?? [] }, at: now)
            {
                pause.outcome = .resisted
            }
            return pause
        }
    }
}
