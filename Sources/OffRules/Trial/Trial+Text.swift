import OffFoundation

extension Trial {
    package static let method =
        "A coin picks half of your days, two at a time, to have one extra rule. You rate each day as usual, and at the "
        + "end Off compares the two kinds. Your streak follows your plan alone."

    package static let redundantRuleText =
        "Your plan already closes all that this rule does, so the two kinds of day would be the same."

    /// Describes the statistical power of a trial, using the simulation results in docs/evidence.md.
    package static func describePower(of measure: TrialMeasure, in length: Length) -> String {
        let powerText =
            switch (measure, length) {
            case (.wellbeing, .eightWeeks): "about 3 times in 4"
            case (.wellbeing, .twelveWeeks): "about 9 times in 10"
            case (.attribute, .eightWeeks): "about half of the time"
            case (.attribute, .twelveWeeks): "about 3 times in 4"
            }
        return """
            If the rule moves your \(measure.rawValue) by 1 point out of 10, a trial of \(length.rawValue) weeks finds that \
            \(powerText). It usually misses half a point, and cannot see what takes weeks to build. If the rule does nothing, \
            1 trial in 20 still finds an effect.
            """
    }

    /// Describes `rule`, such as "On stricter days, Instagram is closed."
    package static func sentence(for rule: Rule) -> String {
        let sentence = rule.sentence(when: rule.days == Weekday.everyDay ? "" : rule.daysText)
        return
            "On stricter days, \(rule.isWholePlan ? sentence.prefix(1).lowercased() + sentence.dropFirst() : sentence)"
    }
}
