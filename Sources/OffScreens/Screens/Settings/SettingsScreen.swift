import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules
import OffUI

struct SettingsScreen: View {
    @Environment(AppState.self) private var appState
    @Environment(ClockManager.self) private var clock
    @Environment(GuardManager.self) private var guardManager: GuardManager?
    @Environment(PaywallManager.self) private var paywall: PaywallManager?
    @Environment(PlanManager.self) private var planManager
    @Environment(ReminderManager.self) private var reminder: ReminderManager?
    @Environment(SettingsManager.self) private var settings

    var body: some View {
        Page("Settings", width: Theme.Width.wide) {
            if let pending = planManager.pendingPlan { PendingChangeCard(plan: pending) }
            Columns(spacing: Theme.Space.large) {
                VStack(spacing: Theme.Space.large) {
                    planSection
                    enforcementSection
                }
                VStack(spacing: Theme.Space.large) {
                    dataSection
                    appSection
                }
            }
        }
        .trackScreenView(.settings)
    }
}

extension SettingsScreen {
    private var planSection: some View {
        RowGroup("Your plan") {
            Button {
                appState[isShowingPlanIn: .settings] = true
            } label: {
                RowLabel("Change the plan", detail: planManager.activePlan?.draft.summary, icon: .sliders).inRowGroup()
            }
            .buttonStyle(.plain)
            NavigationRow("Breaks", detail: nextBreak ?? "For a holiday or an illness", icon: .leaf) {
                BreaksScreen(today: clock.today)
            }
            NavigationRow("Plan history", detail: planManager.planHistory.count.counting("version"), icon: .history) {
                PlanHistoryScreen()
            }
            NavigationRow(
                "Day start and time zone", detail: "Your day starts at \(clock.dayRule.dayStart.name)", icon: .sunrise
            ) {
                DaySettingsScreen(rule: clock.pendingDayChange?.rule ?? clock.dayRule)
            }
        }
    }

    private var nextBreak: String? {
        planManager.breaks.first { $0.through >= clock.today }.map {
            "\($0.from.shortName) to \($0.through.shortName)"
        }
    }

    @ViewBuilder private var enforcementSection: some View {
        if guardManager != nil || reminder != nil {
            RowGroup("Keeping to it") {
                ShieldRow()
                GuardRow()
                DNSRow()
                RemindersRow()
            }
        }
    }

    private var dataSection: some View {
        RowGroup("Data and privacy") {
            NavigationRow("Your data", detail: "Import, export and backups", icon: .drive) { TransferScreen() }
            SyncRow()
            AccessRows()
            NavigationRow("Privacy", detail: "What can leave this device", icon: .shield) { PrivacyScreen() }
        }
    }

    private var appSection: some View {
        RowGroup("The app") {
            NavigationRow(
                "Appearance", detail: "\(settings.appearance.name), \(paywall.theme(for: settings.colorTheme).name)",
                icon: .palette
            ) {
                AppearanceScreen()
            }
            AISettingsRow()
            if let paywall {
                NavigationRow("Supporter", detail: paywall.isSupporter ? "Thank you" : "More colours", icon: .heart) {
                    SupporterScreen()
                }
            }
            NavigationRow("About", detail: "Version \(BuildConfiguration.version)", icon: .info) { AboutScreen() }
        }
    }
}

struct SettingsScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { SettingsScreen() }.withPreviewManagers().previewDisplayName("Four months in")
        NavigationStack { SettingsScreen() }.withPreviewManagers(.changePending).previewDisplayName("Change pending")
    }
}
