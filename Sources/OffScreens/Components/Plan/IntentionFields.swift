import OffRules
import OffUI

/// Edits the plan's reason and replacement activity. The pause displays both.
struct IntentionFields: View {
    private static let replacements = ["Read two pages", "Take a walk", "Message a friend", "Make some tea"]

    @Binding var draft: PlanDraft

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.large) {
            Field("Your reason") {
                TextField("Your reason", text: $draft.reason, prompt: Text("I want my mornings back"), axis: .vertical)
                    .withDoneKey()
                    .lineLimit(2...5)
            }
            Field("What you will do instead") {
                TextField("What you will do instead", text: $draft.replacement, prompt: Text("Something small"))
                Columns(minimum: 140, spacing: Theme.Space.extraSmall) {
                    ForEach(Self.replacements, id: \.self) { suggestion in
                        Choice(suggestion, isSelected: draft.replacement == suggestion) {
                            draft.replacement = suggestion
                        }
                    }
                }
            }
        }
    }
}
