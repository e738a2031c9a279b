import OffCore
import OffFoundation
import OffRules
import OffUI

/// Creates or edits one rule, and displays what saving would change today and tomorrow.
struct RuleScreen: View {
    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(\.dismiss) private var dismiss
    @Environment(\.reload) private var reload
    @State private var form: RuleForm
    /// The last error and the form that caused it, so that the next edit hides the error.
    @State private var validationFailure: (error: PlanError, form: RuleForm)?
    @State private var removalOutcome: PlanOutcome?

    /// The rule's title when the screen opened, or `nil` for a new unnamed rule.
    private let title: String?

    init(_ form: RuleForm) {
        _form = State(initialValue: form)
        title = form.original?.title ?? (form.rule.name.isEmpty ? nil : form.rule.name)
    }

    var body: some View {
        let purpose = form.original == nil ? "New rule" : "Change a rule"
        Page(title ?? purpose, eyebrow: title == nil ? nil : purpose, width: Theme.Width.wide) {
            preview
            Columns {
                RuleCoverageCard(form: $form)
                VStack(spacing: Theme.Space.regular) {
                    hoursCard
                    RuleOptionsCard(form: $form)
                    if form.original != nil {
                        Button("Remove this rule", role: .destructive, action: confirmRemoval).buttonStyle(.quiet)
                    }
                }
            }
        }
        .actionBar(error: error) {
            if let site = form.sites.ambiguousSites.first {
                SiteScopePrompt(site: site, rule: $form.rule, sites: $form.sites)
            } else {
                if error == nil { ChangeTiming(draft: form.draft, displayed: form.displayed) }
                Button("Save the rule", action: saveRule).buttonStyle(.primary)
            }
        }
        .alert(
            "Remove this rule?",
            isPresented: Binding(get: { removalOutcome != nil }, set: { if !$0 { removalOutcome = nil } }),
            presenting: removalOutcome
        ) { _ in
            Button("Remove", role: .destructive) { commitDraft { try form.draftWithoutRule() } }
        } message: { outcome in
            let isDeferred = outcome.changesLater.contains { $0.rule.id == form.original?.id }
            Text(
                isDeferred
                    ? "It still holds today, and is gone from \(outcome.laterDay.name(relativeTo: clock.today))."
                    : "It goes at once.")
        }
        .onChange(of: planManager.latestDraft) { form.follow(planManager.latestDraft) }
    }
}

extension RuleScreen {
    private var error: PlanError? {
        validationFailure?.form == form && form.sites.ambiguousSites.isEmpty ? validationFailure?.error : nil
    }

    private var preview: some View {
        Card(color: .hero) {
            let isEmpty = !form.rule.isWholePlan && form.rule.appsAndSites.isEmpty
            Text(isEmpty ? "Choose what this rule covers, and when that may open." : form.rule.sentence).font(
                .cardTitle)
            HoursBar(boundary: form.rule.boundary, dayStart: clock.now.dayStart)
            if let original = form.original, original.sentence != form.rule.sentence {
                Text("Before: \(original.sentence)").font(.footnote)
            }
        }
        .foregroundStyle(.onHero)
    }

    private var hoursCard: some View {
        Card("When") {
            HoursEditor(rule: $form.rule)
            Field("Or start from ready-made hours") {
                Picker("Ready-made hours", selection: preset) {
                    Text("My own hours").tag(PlanPreset?.none)
                    ForEach(PlanPreset.allCases, id: \.self) { Text($0.name).tag(PlanPreset?.some($0)) }
                }
            }
        }
    }

    private var preset: Binding<PlanPreset?> {
        Binding(get: { PlanPreset(matching: form.rule) }, set: { if let preset = $0 { form.rule.choose(preset) } })
    }

    private func saveRule() {
        commitDraft {
            try form.finish()
            return form.draft
        }
    }

    private func confirmRemoval() {
        captureError {
            removalOutcome = try planManager.outcome(
                of: form.draftWithoutRule(), editedFrom: form.displayed, at: clock.now)
        }
    }

    private func commitDraft(_ draft: () throws -> PlanDraft) {
        captureError {
            planManager.save(try draft(), editedFrom: form.displayed, at: clock.currentMoment())
            if let error = planManager.error { throw error }
            analytics?.record(.did(.planSaved))
            reload()
            dismiss()
        }
    }

    private func captureError(_ operation: () throws -> Void) {
        validationFailure = PlanError.catching(operation).map { ($0, form) }
    }
}

struct RuleScreenPreviews: PreviewProvider {
    static var previews: some View {
        let plan = PlanDraft(.evening, apps: [.instagram, .youtube])
        RuleScreen(RuleForm(newRuleIn: plan)).withPreviewManagers().previewDisplayName("New")
        RuleScreen(RuleForm(RuleTemplate.noShortVideos.rule, in: plan)).withPreviewManagers()
            .previewDisplayName("Ready-made")
        RuleScreen(RuleForm(withAllOptions(plan.firstRule), in: plan)).withPreviewManagers()
            .previewDisplayName("Every option")
    }

    private static func withAllOptions(_ rule: Rule) -> Rule {
        var rule = rule
        (rule.pausesFirst, rule.hidesSuggestions, rule.feedsOnly) = (true, true, [.instagram])
        rule.exceptions = [Site("youtube.com/feed/subscriptions")].compactMap(\.self)
        return rule
    }
}
