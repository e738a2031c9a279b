import OffFoundation
import OffRules
import OffUI

/// Edits what a rule covers: the whole plan, apps, only their feeds, or sites.
struct RuleCoverageCard: View {
    @Binding var form: RuleForm

    var body: some View {
        Card("What") {
            if !form.otherRules.isEmpty || form.rule.isWholePlan {
                ExplainedToggle(
                    "Everything in your plan", detail: "Every app and site that another rule names, now or later.",
                    isOn: $form.rule.isWholePlan)
            }
            if !form.rule.isWholePlan || !form.rule.appsAndSites.isEmpty || form.sites != SiteEntry() {
                AppChooser(rule: $form.rule, sites: $form.sites)
            }
            ForEach(form.rule.apps, id: \.self) { app in
                HStack(spacing: Theme.Space.medium) {
                    AppIconTile(.app(app))
                    ExplainedToggle(
                        "Close only \(app.name)’s feeds",
                        detail: "That is \(app.entry.feedsName). The rest stays open.",
                        isOn: Binding(
                            get: { form.rule.feedsOnly.contains(app) }, set: { form.rule.setFeedsOnly($0, for: app) }))
                }
            }
            if !form.overlapping.isEmpty {
                let names = form.overlapping.map(\.title.quoted).listed()
                Notice("Some of this is also in \(names). It opens only when every rule allows it.")
            }
        }
    }
}
