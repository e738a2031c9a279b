import OffCore
import OffFoundation
import OffRules

extension SuggestedChange {
    /// A short description of the change, for use as a heading.
    package var title: String {
        guard hasMultipleRules, let rule else { return action }
        return "\(action), in your rule \(rule.title.quoted)"
    }

    /// The `title` without the user-defined rule name.
    var anonymousTitle: String { hasMultipleRules && rule != nil ? "\(action), in one of your rules" : action }

    private var action: String {
        switch change {
        case .startPlan: "Start with evenings only"
        case .lowerLimit(let minutes): "Set your limit to \(minutes) minutes a day"
        case .raiseLimit(let minutes): "Raise your limit to \(minutes) minutes a day"
        case .shortenWindow(let old, let new): "Close at \(new.end.name) instead of \(old.end.name)"
        case .openLater(let time): "Wait until \(time.name) before the first look"
        case .addWindow(let window): "Allow yourself \(window.name)"
        case .addDay(let day): "Add \(day.name) to your plan"
        case .rest(let days): "Make \(days.map(\.name).listed()) \(days.count == 1 ? "a rest day" : "rest days")"
        case .enableStrictMode: hasMultipleRules ? "Allow no passes" : "Make your plan strict"
        case .replace(let need): "Try a new replacement: “\(PlanChange.replacement(for: need))”"
        }
    }

    /// Returns the justification of this change for the week in `metrics`.
    func reason(in metrics: WeekMetrics) -> String {
        switch change {
        case .startPlan: "With a plan, Off can compare the days you keep it with the days you do not."
        case .lowerLimit(let minutes):
            if let rule, let averageMinutes = metrics.use?.dailyMinutesByRule[rule.id], averageMinutes > minutes,
                averageMinutes <= rule.dailyMinutes ?? .max
            {
                "You averaged \(averageMinutes) minutes a day, so that is \(averageMinutes - minutes) fewer."
            } else {
                "A small step from a steady week is the kind that lasts."
            }
        case .raiseLimit: "That is still less than this week’s average, and you can lower it again once it holds."
        case .shortenWindow: "After a week like this, you may hardly miss the last quarter of an hour."
        case .openLater: "Your mornings are holding, so give them a little more room."
        case .addWindow: "That is when the pull was strongest, and a short look you planned is easier to end."
        case .addDay: "The days you have are holding, so there may be room for another."
        case .rest where metrics.tone == .mixed:
            "Your weekdays held. Let them become ordinary first, and take the weekend back later."
        case .rest: "A smaller plan that you keep is worth more than a bigger one that wears you down."
        case .enableStrictMode:
            "You gave in at a blocked site \(metrics.passes) times. With no pass on offer, there is less to decide."
        case .replace(let need?) where need == metrics.mostFrequentNeed:
            need == .automatic ? "A habit is easier to swap than to stop." : "It answers the need you named most."
        case .replace where metrics.wasEasy:
            "Your plan is working as it is, so just keep the pause fresh."
        case .replace: "The pause will show it to you, so there is nothing to think up when the urge comes."
        }
    }
}
