import OffUI

/// Lists the three sync setup steps, with `content` in `currentStep`.
struct SyncSteps<Content: View>: View {
    let currentStep: Int
    @ViewBuilder let content: Content

    var body: some View {
        Card("Set up sync") {
            GuidedStep(1, "Choose where your devices meet", currentStep: currentStep) { content }
            GuidedStep(2, "Lock it with a passphrase", currentStep: currentStep) { content }
            GuidedStep(3, "Add your other device", currentStep: currentStep) { content }
        }
    }
}
