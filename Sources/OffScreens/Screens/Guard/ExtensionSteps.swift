import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Guides the installation, pairing and testing of the extension. Each step advances when Off detects its completion.
struct ExtensionSteps: View {
    @Environment(AccessManager.self) private var access
    @Environment(ClockManager.self) private var clock
    @Environment(GuardManager.self) private var guardManager
    @Environment(UrgeManager.self) private var urges
    /// The ID of the most recently paired browser when the user chose to add another.
    @State private var previousDeviceID: RecordID?

    var body: some View {
        let requests = guardManager.openRequests(at: clock.now)
        let device = access.devices(.guard).last.flatMap { $0.id == previousDeviceID ? nil : $0 }
        let isVerified = device.map { SiteTrial.hasWorked(for: $0, pauses: urges.interventions) } == true
        let currentStep = !requests.isEmpty ? 2 : device == nil ? 1 : isVerified ? 4 : 3
        Card(currentStep == 4 ? "Blocking works" : "Set up blocking", subtitle: subtitle(at: currentStep)) {
            GuidedStep(1, "Add the extension", currentStep: currentStep) { InstallStep() }
            GuidedStep(2, "Confirm that it is yours", currentStep: currentStep) {
                ForEach(requests, content: confirmationPrompt)
            }
            GuidedStep(3, "Try a closed site", currentStep: currentStep) { SiteTestStep() }
            if currentStep > 2 {
                Button("Add or update an extension") { previousDeviceID = device?.id }
                    .buttonStyle(.quiet)
                    .frame(maxWidth: .infinity)
            }
        }
    }

    private func subtitle(at step: Int) -> String {
        step == 4
            ? "You have seen the pause. It comes whenever your plan has a site closed."
            : "Keep this page open. It moves on by itself."
    }

    @ViewBuilder private func confirmationPrompt(about request: PairingRequest) -> some View {
        if request.answer == .confirmed {
            Notice("Off is waiting for \(request.name). If nothing happens, look at the extension’s tab.")
        } else {
            Text(
                "The extension in \(request.name) has found Off. Once paired, it reads your plan and reports your minutes."
            )
            Button("Pair \(request.name)") { guardManager.answer(request.id, with: .confirmed) }.buttonStyle(.primary)
            Button("I did not add it") { guardManager.answer(request.id, with: .declined) }
                .buttonStyle(.quiet)
                .frame(maxWidth: .infinity)
        }
    }
}
