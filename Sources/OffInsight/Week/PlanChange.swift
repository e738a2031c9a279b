import OffCore
import OffFoundation
import OffRules

/// A change to one rule, or to the plan's replacement text, that an insight can suggest.
package enum PlanChange: Equatable, Sendable {
    case startPlan
    case lowerLimit(minutes: Int)
    case raiseLimit(minutes: Int)
    case shortenWindow(TimeWindow, to: TimeWindow)
    case openLater(ClockTime)
    /// Adds a short window at the time when urges are most frequent.
    case addWindow(TimeWindow)
    case addDay(Weekday)
    case rest(on: [Weekday])
    case enableStrictMode
    case replace(UrgeNeed?)

    /// Returns `plan` with this change applied, or `nil` if the change has no effect or makes the plan invalid.
    package func draft(from plan: PlanDraft?, inRule name: String?) -> PlanDraft? {
        guard let plan else { return self == .startPlan ? PlanDraft(.evening) : nil }
        var draft = plan
        if case .replace(let need) = self {
            draft.replacement = Self.replacement(for: need)
        } else if let index = plan.rules.firstIndex(where: { $0.name == name }) {
            apply(to: &draft.rules[index])
        }
        return draft != plan && (try? draft.validate()) != nil ? draft : nil
    }

    private func apply(to rule: inout Rule) {
        switch (self, rule.boundary) {
        case (.lowerLimit(let minutes), let boundary) where boundary != .never:
            rule.dailyMinutes = min(minutes, rule.dailyMinutes ?? .max)
        case (.raiseLimit(let minutes), _): rule.dailyMinutes = rule.dailyMinutes.map { max($0, minutes) }
        case (.shortenWindow(let old, let new), .windows(let windows)):
            rule.boundary = .windows(windows.map { $0 == old ? new : $0 })
        case (.openLater(let time), .after(let start)): rule.boundary = .after(max(start, time))
        case (.addWindow(let window), .never): rule.boundary = .windows([window])
        case (.addWindow(let window), .windows(let windows)) where !windows.contains { $0.contains(window.start) }:
            rule.boundary = .windows((windows + [window]).sorted { $0.start < $1.start })
        case (.addDay(let day), _): rule.days.insert(day)
        case (.rest(let days), _): rule.days.subtract(days)
        case (.enableStrictMode, _): rule.isStrict = true
        default: break
        }
    }

    static func replacement(for need: UrgeNeed?) -> String {
        switch need {
        case .distraction: "Give the thing I am putting off two minutes"
        case .anxiety: "Write the worry down in one line"
        case .connection: "Send one message to one friend"
        case .tiredness: "Put the screen down and close my eyes"
        case .automatic: "Stand up and leave the screen where it is"
        case nil: "Step outside for a few breaths"
        }
    }
}
