import OffApp
import OffCore
import OffFoundation
import OffRules

extension Command {
    static let trial = Command(name: "trial", summary: "Show the running or latest trial, and its result") {
        invocation in
        try invocation.reportTrial(of: invocation.managers(for: [.trialOutcomes]))
    }

    static let trialStart = Command(
        name: "trial start", summary: "Start a randomised trial of one extra rule, from tomorrow",
        details: """
            \(Trial.method) Unless the options say otherwise, the rule closes everything in your plan all day.

            \(Trial.describePower(of: .wellbeing, in: .eightWeeks))
            """,
        options: [.trialWeeks, .trialMeasure] + RuleOptions.all,
        examples: ["trial start", "trial start --weeks 12 --measure focus --apps youtube --minutes 10"]
    ) { invocation in
        let length = try invocation.value(.trialWeeks, expecting: "8 or 12") { Int($0).flatMap(Trial.Length.init) }
        let rule = try RuleOptions(invocation: invocation).trialRule()
        let managers = try invocation.managers(for: [.trialOutcomes])
        let now = managers.clock.now
        managers.trial.start(
            rule, measure: invocation.choice(.trialMeasure) ?? .wellbeing, length: length ?? .eightWeeks,
            plans: managers.plan.timeline, at: now)
        try invocation.reportChangedTrial(of: managers)
        if managers.plan.latestDraft?.alreadyEnforces(rule, dayStart: now.dayStart) == true {
            invocation.console.warn("\(Trial.redundantRuleText) To choose another rule, first run: off trial stop")
        }
    }

    static let trialStop = Command(
        name: "trial stop", summary: "Stop the trial from tomorrow, with averages but no verdict"
    ) { invocation in
        let managers = try invocation.managers(for: [.trialOutcomes])
        managers.trial.stop(at: managers.clock.now)
        try invocation.reportChangedTrial(of: managers)
        if managers.trial.trials.running(at: managers.clock.now) != nil {
            invocation.console.warn("This is its last day, so it ends by itself. The result comes tomorrow.")
        }
    }

    static let trialKeep = Command(name: "trial keep", summary: "Add the last trial's rule to the plan") { invocation in
        let managers = try invocation.managers(for: [.planHistory, .trials])
        let now = managers.clock.now
        guard var draft = managers.plan.latestDraft else { throw TrialError.noPlan }
        guard let trial = managers.trial.trials.lastRun(at: now) else { throw TrialError.trialNotOver }
        if !draft.alreadyEnforces(trial.rule, dayStart: now.dayStart) {
            draft.set(trial.permanentRule(in: draft), replacing: nil)
        }
        try invocation.save(draft, in: managers)
    }
}

extension Option {
    fileprivate static let trialWeeks = Option("weeks", "8|12", help: "How long it runs; 8 by default")
    fileprivate static let trialMeasure = Option(
        "measure", "NAME", .cases(of: TrialMeasure.self), help: "What to compare; by default the mean of your ratings")
}

extension Invocation {
    @MainActor
    fileprivate func reportChangedTrial(of managers: AppManagers) throws {
        try managers.trial.error.throwIfPresent()
        managers.applyChanges()
        try reportTrial(of: managers)
    }

    @MainActor
    fileprivate func reportTrial(of managers: AppManagers) throws {
        let progress = managers.trial.trials.progress(plans: managers.plan.timeline, at: managers.clock.now)
        guard let progress, let outcome = managers.stats.trialOutcome else {
            return try console.report(TrialReport()) {
                let reach = Trial.describePower(of: .wellbeing, in: .eightWeeks)
                return "You have run no trial yet. \(Trial.method)\n\n\(reach)\n\nTo start one, run: off trial start"
            }
        }
        try console.report(TrialReport(progress, outcome)) {
            let dayStart = managers.clock.now.dayStart
            let canKeep =
                progress.state == .finished
                && managers.plan.latestDraft?.alreadyEnforces(progress.trial.rule, dayStart: dayStart) == false
            let previousTrials = managers.stats.earlierTrialOutcomes.map {
                "\(console.styled("Your trial from \($0.trial.from.nameWithYear)", .bold))\n\($0.sentence)"
            }
            let keepHint = canKeep ? ["To add the rule to your plan, run: off trial keep"] : []
            return ([console.text(of: progress, outcome)] + keepHint + previousTrials).joined(separator: "\n\n")
        }
    }
}

extension Console {
    fileprivate func text(of progress: TrialProgress, _ outcome: TrialOutcome) -> String {
        let trial = progress.trial
        let design = [
            ("Rule", Trial.sentence(for: trial.rule)),
            ("Measure", "\(trial.measure.name), for \(trial.length.rawValue) weeks"),
        ]
        let groups = Trial.Kind.allCases.map { ("\($0.rawValue.sentenceCased) days", outcome[$0].sentence) }
        let parts = [
            "\(styled(progress.headline, .bold))\n\(progress.detail)",
            progress.notice.map { styled($0, .yellow) },
            formatTable(design + (progress.elapsedDayCount > 0 ? groups : [])),
            progress.state == .running && progress.elapsedDayCount == 0
                ? Trial.describePower(of: trial.measure, in: trial.length) : nil,
            outcome.sentence, outcome.caveat,
        ]
        return parts.compactMap(\.self).joined(separator: "\n\n")
    }
}
