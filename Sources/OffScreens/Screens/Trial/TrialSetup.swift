import OffCore
import OffFoundation
import OffRules
import OffUI

/// Explains which effects a trial can detect, and starts one. Every option has a default.
struct TrialSetup: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(TrialManager.self) private var trialManager
    @Environment(\.reload) private var reload
    @State private var form: RuleForm
    @State private var measure = TrialMeasure.wellbeing
    @State private var length = Trial.Length.eightWeeks
    @State private var isEditingRule = false
    /// The last error and the form that caused it, so that the next edit hides the error.
    @State private var validationFailure: (error: TrialError, form: RuleForm)?

    private let onStart: @MainActor () -> Void

    init(plan: PlanDraft, onStart: @escaping @MainActor () -> Void) {
        var form = RuleForm(newRuleIn: plan)
        form.rule = Trial.standardRule
        _form = State(initialValue: form)
        self.onStart = onStart
    }

    var body: some View {
        Page("Run a trial", subtitle: Trial.method, width: Theme.Width.wide) {
            Columns {
                sensitivityCard
                VStack(spacing: Theme.Space.regular) {
                    ruleCard
                    if isEditingRule {
                        RuleCoverageCard(form: $form)
                        Card("When") { HoursEditor(rule: $form.rule) }
                        RuleOptionsCard(form: $form)
                    }
                }
            }
        }
        .actionBar(
            error: validationFailure?.form == form && form.sites.ambiguousSites.isEmpty ? validationFailure?.error : nil
        ) {
            if let site = form.sites.ambiguousSites.first {
                SiteScopePrompt(site: site, rule: $form.rule, sites: $form.sites)
            } else {
                Button("Start tomorrow", action: startTrial).buttonStyle(.primary)
            }
        }
    }
}

extension TrialSetup {
    private var sensitivityCard: some View {
        Card("What it can find", subtitle: Trial.describePower(of: measure, in: length)) {
            HStack(spacing: Theme.Space.small) {
                ForEach(Trial.Length.allCases, id: \.self) { choice in
                    Choice("\(choice.rawValue) weeks", isSelected: length == choice) { length = choice }
                }
            }
            Field("What to compare") {
                Picker("What to compare", selection: $measure) {
                    ForEach(TrialMeasure.allCases, id: \.self) {
                        Text($0 == .wellbeing ? "Wellbeing (all ratings)" : $0.name).tag($0)
                    }
                }
            }
        }
    }

    private var ruleCard: some View {
        let isEmpty = !form.rule.isWholePlan && form.rule.appsAndSites.isEmpty
        return Card("The extra rule", subtitle: isEmpty ? "Choose what it covers." : Trial.sentence(for: form.rule)) {
            if !isEmpty, form.displayed.alreadyEnforces(form.rule, dayStart: clock.now.dayStart) {
                Notice(Trial.redundantRuleText, kind: .caution)
            }
            if !isEditingRule { Button("Choose another rule") { isEditingRule = true }.buttonStyle(.compact) }
        }
    }

    private func startTrial() {
        if let error = PlanError.catching({ try form.addPendingInput() }) {
            validationFailure = (.invalidRule(error), form)
            return
        }
        trialManager.start(
            form.rule, measure: measure, length: length, plans: planManager.timeline, at: clock.currentMoment())
        validationFailure = trialManager.error.map { ($0, form) }
        reload()
        if validationFailure == nil { onStart() }
    }
}
