import OffCore
import OffFoundation
import OffRules
import OffTransfer
import OffUI

struct AppsStep: View {
    @Environment(OnboardingManager.self) private var onboarding
    @Environment(TransferManager.self) private var transfer
    @Environment(\.isPhone) private var isPhone
    @State private var sites = SiteEntry()
    @State private var error: PlanError?

    var body: some View {
        @Bindable var onboarding = onboarding
        Page(
            "Which apps take more than they give?", eyebrow: "Welcome to Off",
            subtitle: "Make a plan in about a minute. There is no account, and your answers stay on this device."
        ) {
            if !isImporting { Card { AppChooser(rule: $onboarding.draft.firstRule, sites: $sites) } }
            if !isPhone { HistoryImportCard() }
            VStack(spacing: 0) {
                JoinSyncButton()
                RestoreBackupButton()
            }
        }
        .actionBar(error: error) {
            if let site = sites.ambiguousSites.first {
                SiteScopePrompt(site: site, rule: $onboarding.draft.firstRule, sites: $sites)
            } else {
                Button("Continue", action: continueToHours).buttonStyle(.primary).disabled(isImporting)
            }
        }
        .onChange(of: onboarding.draft.firstRule.apps) { error = nil }
        .onChange(of: sites) { error = nil }
    }

    private func continueToHours() {
        error = .catching { try sites.add(to: &onboarding.draft.firstRule) }
        guard error == nil, sites.ambiguousSites.isEmpty else { return }
        onboarding.chooseHours()
        error = onboarding.error
    }

    /// Whether an import is in progress. The app chooser is hidden meanwhile, so that the result is visible.
    private var isImporting: Bool {
        switch transfer.state {
        case .reading, .asking, .ready, .saving: true
        case .idle, .failed, .done: false
        }
    }
}
