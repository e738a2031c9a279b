import OffCore
import OffFoundation
import OffInsight
import OffUI

/// Displays the insight for `week`: its text, the suggested change and the underlying metrics.
struct InsightScreen: View {
    @Environment(AIManager.self) private var aiManager: AIManager?
    @Environment(ClockManager.self) private var clock
    @Environment(InsightManager.self) private var insightManager
    @Environment(PlanManager.self) private var planManager

    let week: Day

    var body: some View {
        let insight = insightManager.insight(for: week)
        Page(
            insight?.headline ?? "Weekly insight", eyebrow: week.weekName(relativeTo: clock.today),
            width: Theme.Width.wide
        ) {
            if let error = insightManager.error { ErrorNotice(error) }
            if let insight {
                Columns {
                    VStack(spacing: Theme.Space.regular) {
                        text(of: insight)
                        change(insight.change)
                        SuggestedArticleLink(for: .insight)
                    }
                    WeekMetricsCards(metrics: insight.metrics)
                }
            } else {
                Card {
                    EmptyState(
                        "Nothing to show", message: "This week has too few check-ins for an insight.", icon: .lightbulb)
                }
            }
        }
        .preloadingWeeks([week])
        .onAppear { insightManager.open(week, model: aiManager?.model) }
        .trackScreenView(.insight)
    }
}

extension InsightScreen {
    private func text(of insight: WeeklyInsight) -> some View {
        Card {
            ForEach(insight.passages) { passage in
                VStack(alignment: .leading, spacing: 6) {
                    if let heading = passage.heading { Eyebrow(heading.rawValue).foregroundStyle(.accent).heading(.h2) }
                    Text(passage.body).font(.system(.body, design: .serif)).lineSpacing(4).textSelection(.enabled)
                }
            }
            Divider()
            authorRow(of: insight.snapshot)
        }
    }

    @ViewBuilder private func authorRow(of snapshot: InsightSnapshot) -> some View {
        let attempt = insightManager.attempts[week]
        if case .failed(let error) = attempt {
            let reason =
                "\(error.localizedDescription) \(snapshot.isBuiltInText ? "This is Off’s own wording." : "The earlier wording stays.")"
            Notice(reason, kind: .caution).announcing(reason)
        }
        HStack(spacing: Theme.Space.small) {
            if case .running(let model) = attempt {
                ProgressView().accessibilityLabel("Waiting for the model")
                Text("Asking \(model). You can leave, and it will carry on.").secondaryStyle(.footnote).fullWidth()
                Button("Cancel") { insightManager.cancelGeneration(week) }.buttonStyle(.compact).fixedSize()
            } else {
                Text("Worded by \(snapshot.author)").secondaryStyle(.footnote).fullWidth()
                if let model = aiManager?.model {
                    Button(attempt == nil && snapshot.isBuiltInText ? "Ask the model" : "Ask again") {
                        insightManager.generateText(week, with: model)
                    }
                    .buttonStyle(.compact)
                    .fixedSize()
                }
            }
        }
    }

    @ViewBuilder private func change(_ change: SuggestedChange) -> some View {
        Card("Give it a try", subtitle: change.title + ".") {
            if let plan = planManager.latestDraft, let draft = change.draft(from: plan) {
                NavigationLink("Open as a draft plan") { SuggestedChangeScreen(draft: draft, plan: plan) }.buttonStyle(
                    .primary)
                Text("Nothing changes until you save it.").secondaryStyle(.footnote).frame(maxWidth: .infinity)
            } else {
                Notice("Your plan has this already, or has moved on since.", kind: .success)
            }
        }
    }
}

struct InsightScreenPreviews: PreviewProvider {
    static var previews: some View {
        let lastWeek = PreviewContainer.today.monday - 7
        NavigationStack { InsightScreen(week: lastWeek) }.withPreviewManagers().previewDisplayName("Last week")
        NavigationStack { InsightScreen(week: lastWeek - 98) }.withPreviewManagers().previewDisplayName("An early week")
    }
}
