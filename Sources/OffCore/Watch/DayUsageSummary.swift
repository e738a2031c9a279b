import OffFoundation

/// Whether the measured usage of a watched plan day complied with its plan.
package enum UsageCompliance: String, Codable, Sendable {
    case within = "within"
    case beyond = "beyond"
}

/// One Day's usage, evaluated against the plan in effect on that Day.
package struct DayUsageSummary: Equatable, Sendable {
    /// The tolerated overrun, which allows for a guard's latency and one short pass.
    package static let toleranceMinutes = 5.0

    package let day: Day
    package var isWatched = false
    /// Whether a guard watched the Day from its start.
    package var isWhole = false
    /// The minutes on all targets of the plan, or on all apps if there was no plan.
    package var minutes = 0.0
    package var isEstimated = false
    /// The part of `minutes` that a browser extension measured, or `nil` if none watched.
    package var browserMinutes: Double?
    /// The measured minutes that a rule or quiet time would have blocked without a pass.
    package var overrunMinutes = 0.0
    /// The name of a guard that was disconnected or removed on this Day.
    package var disconnected: String?

    package init(day: Day) { self.day = day }

    package var exceedsPlan: Bool { overrunMinutes > Self.toleranceMinutes }
    package var verdict: UsageCompliance? { isWatched ? exceedsPlan ? .beyond : .within : nil }

    /// A description of the usage, or `nil` if the Day has no usage and was not watched.
    package var sentence: String? {
        // Rounds down, so that a limit is not displayed as reached while access is still allowed.
        let totalMinutes = Int(minutes)
        let beyond = min(totalMinutes, Int(overrunMinutes.rounded(exceedsPlan ? .up : .toNearestOrAwayFromZero)))
        guard minutes > 0 else { return isWatched ? "Off measured no use." : nil }
        guard totalMinutes > 0 else { return "Off measured less than a minute." }
        let amount = (isEstimated ? "about " : "") + totalMinutes.counting("minute")
        return switch beyond {
        case 0: "Off measured \(amount)."
        case totalMinutes: "Off measured \(amount), all beyond your plan."
        default: "Off measured \(amount), \(beyond) of them beyond your plan."
        }
    }
}
