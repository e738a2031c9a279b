import OffApp
import OffCore
import OffDesktop
import OffRules
import OffUI

/// The two steps that create the first plan. `OnboardingManager` stores the input, so navigating back keeps it.
struct OnboardingScreen: View {
    @State private var onboarding: OnboardingManager

    init(_ onboarding: OnboardingManager) { _onboarding = State(initialValue: onboarding) }

    var body: some View {
        @Bindable var onboarding = onboarding
        NavigationStack(path: $onboarding.path) {
            AppsStep().navigationDestination(for: OnboardingManager.Step.self) { step in
                switch step {
                case .apps: AppsStep()
                case .hours: HoursStep()
                }
            }
        }
        .environment(onboarding)
    }
}

struct OnboardingScreenPreviews: PreviewProvider {
    static var previews: some View {
        OnboardingScreen(OnboardingManager()).withPreviewManagers(.newcomer).previewDisplayName("Apps")
        OnboardingScreen(managerWithApps).withPreviewManagers(.newcomer).previewDisplayName("Hours")
        ExtensionStep().environment(\.webBrowser, .chrome).withPreviewManagers(.firstDay)
            .previewDisplayName("Extension")
    }

    private static var managerWithApps: OnboardingManager {
        let onboarding = OnboardingManager()
        onboarding.draft.firstRule.apps = [.instagram, .tiktok]
        onboarding.chooseHours()
        return onboarding
    }
}
