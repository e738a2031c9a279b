import OffRules
import OffUI

/// Edits a rule's name and advanced options. The options start collapsed unless the rule uses one.
struct RuleOptionsCard: View {
    @Binding private var form: RuleForm
    @State private var isExpanded: Bool

    init(form: Binding<RuleForm>) {
        let rule = form.wrappedValue.rule
        _form = form
        _isExpanded = State(
            initialValue: rule.isStrict || rule.pausesFirst || rule.hidesSuggestions || !rule.exceptions.isEmpty)
    }

    var body: some View {
        Card {
            Field("Name", hint: "If you leave it empty, the rule goes by what it covers.") {
                TextField("Name", text: $form.rule.name, prompt: Text(form.named.title))
            }
            Button(action: { isExpanded.toggle() }) {
                HStack(spacing: Theme.Space.medium) {
                    TitleAndDetail(
                        isExpanded ? "Fewer options" : "More options", detail: "Passes, a pause first, exceptions")
                    (isExpanded ? Icon.fold : .unfold).image.secondaryStyle(.footnote)
                }
                .frame(minHeight: Theme.minimumTapSize)
                .contentShape(Rectangle())
            }
            .buttonStyle(.plain)
            if isExpanded { options }
        }
    }

    @ViewBuilder private var options: some View {
        Divider()
        ExplainedToggle(
            "Strict", detail: "While this rule closes something, there is no pass.", isOn: $form.rule.isStrict)
        if !form.rule.isStrict {
            LimitPicker(
                "Passes a day", hint: "A pass opens a closed app for a few minutes, after a short wait.",
                value: $form.rule.dailyPasses, choices: Array(0...10))
        }
        if form.rule.boundary != .never {
            ExplainedToggle(
                "Pause first", detail: "Each open begins with a short pause, also inside your hours.",
                isOn: $form.rule.pausesFirst)
        }
        if form.canHideSuggestions || form.rule.hidesSuggestions {
            ExplainedToggle(
                "Hide YouTube’s suggestions",
                detail: "Hides what is recommended beside and after a video. This depends on the site’s markup, so it "
                    + "can stop working when YouTube changes its pages.", isOn: $form.rule.hidesSuggestions)
        }
        SiteList(
            name: "Exceptions", hint: "Parts of these apps and sites that this rule leaves open.",
            example: "reddit.com/r/swift", text: $form.exceptionInput, sites: $form.rule.exceptions
        ) {
            try form.addExceptionInput()
        }
    }
}
