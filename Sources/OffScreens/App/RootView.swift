import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// The root view of one window or browser tab.
package struct RootView: View {
    private let managers: AppManagers

    package init(managers: AppManagers) { self.managers = managers }

    package var body: some View { AppScreens().withManagers(managers) }
}

private struct AppScreens: View {
    @Environment(AppState.self) private var appState
    @Environment(BackupManager.self) private var backup
    @Environment(BootstrapManager.self) private var bootstrap
    @Environment(CheckInManager.self) private var checkIns
    @Environment(ClockManager.self) private var clock
    @Environment(GuardManager.self) private var guardManager: GuardManager?
    @Environment(LinkInbox.self) private var inbox: LinkInbox?
    @Environment(PaywallManager.self) private var paywall: PaywallManager?
    @Environment(PlanManager.self) private var planManager
    @Environment(ShieldManager.self) private var shield: ShieldManager?
    @Environment(\.addressBar) private var addressBar
    @Environment(\.reload) private var reload
    @Environment(\.scenePhase) private var scenePhase

    var body: some View {
        @Bindable var appState = appState
        VStack(spacing: 0) {
            if bootstrap.error?.isDamage == true || backup.hasFoundDamage {
                RecoveryScreen(backup: backup, now: clock.currentMoment, done: reload.refresh)
            } else if let error = bootstrap.error {
                DataErrorScreen(error: error)
            } else if planManager.hasPlan, guardManager != nil, appState.isAddingExtension {
                ExtensionStep()
            } else if planManager.hasPlan, let shield, shield.isSetUpDue {
                ShieldStep(shield: shield)
            } else if planManager.hasPlan {
                MainTabs()
            } else {
                OnboardingScreen(OnboardingManager())
            }
        }
        // A view presents one cover at a time, so during a check-in the check-in presents the pause.
        .fullScreenCover(item: $appState.checkIn, onDismiss: { reload() }) { request in
            // iOS shows the keyboard's Done button only inside a `NavigationStack`.
            NavigationStack {
                CheckInScreen(day: Binding(get: { request.day }, set: { appState.checkIn?.day = $0 }))
                    .toolbarVisibility(.hidden, for: .navigationBar)
            }
            .pauseCover(isPresented: $appState.isPausing) { reload() }
        }
        .pauseCover(
            isPresented: appState.checkIn == nil ? $appState.isPausing : .constant(false)
        ) { reload() }
        .onAppear {
            appState.open(addressBar.initialAddress)
            openPendingLink()
        }
        .onChange(of: [inbox?.link, shield?.requestedPause?.path], openPendingLink)
        .haptic(.success, when: checkIns.hasCheckedInToday)
        .task(id: clock.today) { await paywall?.checkIfDue() }
        .onOpenURL { openLink($0.absoluteString) }
        .onChange(of: appState.address) { addressBar.show(appState.address) }
        .onChange(of: scenePhase) { if scenePhase == .active { reload.refresh() } }
    }

    private func openLink(_ link: String) {
        appState.follow(link, today: planManager.hasPlan ? clock.currentMoment().day : nil)
    }

    private func openPendingLink() {
        guard let link = shield?.takeRequestedPause()?.path ?? inbox?.link else { return }
        inbox?.link = nil
        openLink(link)
    }
}

extension View {
    fileprivate func pauseCover(isPresented: Binding<Bool>, onDismiss: @escaping @MainActor () -> Void) -> some View {
        fullScreenCover(isPresented: isPresented, onDismiss: onDismiss) { UrgeScreen() }
    }
}

struct RootViewPreviews: PreviewProvider {
    static var previews: some View {
        RootView(managers: PreviewContainer(.fourMonthsIn).managers).previewDisplayName("Four months in")
        RootView(managers: PreviewContainer(.newcomer, onPhone: true).managers).environment(\.isPhone, true)
            .previewDisplayName("New on an iPhone")
    }
}
