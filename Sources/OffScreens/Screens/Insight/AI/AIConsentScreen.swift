import OffCore
import OffFoundation
import OffInsight
import OffUI

/// Displays the exact prompt that would be sent to the model, and asks for consent.
struct AIConsentScreen: View {
    @Environment(AIManager.self) private var aiManager
    @Environment(ClockManager.self) private var clock
    @Environment(InsightManager.self) private var insightManager
    @Environment(\.dismiss) private var dismiss
    @Environment(\.reload) private var reload
    @State private var includesNotes: Bool
    @State private var error: AIError?

    init(includesNotes: Bool) { _includesNotes = State(initialValue: includesNotes) }

    var body: some View {
        Page(
            "What would be sent",
            subtitle: "When you open a new insight, this goes to \(host), and nothing else about you does."
        ) {
            Card {
                ExplainedToggle(
                    "Include my notes", detail: "The start of each note that you wrote that week.", isOn: $includesNotes
                )
            }
            if let metrics = insightManager.nextMetrics {
                let prompt = metrics.prompt(includingNotes: includesNotes)
                Card("Your week", subtitle: "As it stands for \(metrics.week.weekName(relativeTo: clock.today)).") {
                    promptText(prompt.message)
                }
                Card("Off’s instructions to the model") { promptText(prompt.instructions) }
            }
        }
        .actionBar(error: error) {
            Text("You can stop at any time.").secondaryStyle(.footnote)
            Button("Agree and use the model", action: giveConsent).buttonStyle(.primary)
        }
    }

    private var host: String { aiManager.recipient ?? "the model" }

    private func promptText(_ text: String) -> some View {
        Text(text)
            .font(.system(.footnote, design: .monospaced))
            .textSelection(.enabled)
            .fullWidth()
            .padding(Theme.Space.medium)
            .filled(.insetFill)
    }

    private func giveConsent() {
        guard aiManager.giveConsent(includingNotes: includesNotes, at: clock.currentMoment()) else {
            error = aiManager.error
            return
        }
        reload()
        dismiss()
    }
}

struct AIConsentScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { AIConsentScreen(includesNotes: true) }.withPreviewManagers().previewDisplayName("With notes")
    }
}
