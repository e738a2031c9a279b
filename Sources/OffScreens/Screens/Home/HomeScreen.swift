import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules
import OffUI

struct HomeScreen: View {
    @Environment(AppState.self) private var appState
    @Environment(CheckInManager.self) private var checkInManager
    @Environment(ClockManager.self) private var clock
    @Environment(GateManager.self) private var gate
    @Environment(PlanManager.self) private var planManager
    @Environment(ProtectionManager.self) private var protectionManager
    @Environment(StatsManager.self) private var stats
    @Environment(\.isDemo) private var isDemo
    @State private var setupDestination: ProtectionRow.SetupDestination?

    var body: some View {
        Page(greeting, name: "Home", eyebrow: clock.today.longName, width: Theme.Width.wide) {
            if isDemo { Notice("This is a demo with sample data. Nothing you do here is saved.") }
            ClockNotice()
            Columns {
                VStack(spacing: Theme.Space.regular) {
                    if let plan = planManager.activePlan {
                        let protection = protectionManager.protection(at: clock.now)
                        PlanStatusCard(
                            plan: plan, status: PlanStatus(gate: gate.current, at: clock.now), protection: protection,
                            now: clock.now)
                        ProtectionRow(protection: protection, setupDestination: $setupDestination)
                    }
                    TrialRow()
                    actions
                    FirstStepsCard()
                    QuietTimeCard()
                    TodayUsageCard()
                    ConfirmDaysCard(days: stats.dayHistory.daysToConfirm)
                    UnansweredDaysRow(
                        days: unansweredDays.filter {
                            $0 < clock.today && !stats.dayHistory.status(of: $0).isUnconfirmed
                        },
                        today: clock.today)
                    if let pending = planManager.pendingPlan { PendingChangeCard(plan: pending) }
                }
                VStack(spacing: Theme.Space.regular) {
                    StreakCard(streak: stats.streakMetrics)
                    WeekCard(cards: stats.weekDayCards, today: clock.today).id(clock.today)
                    HomeInsightCard()
                    JournalRow()
                }
            }
        }
        .navigationDestination(item: $setupDestination) { $0.screen }
        .trackScreenView(.home)
    }
}

extension HomeScreen {
    private var greeting: String {
        switch clock.now.time.hour {
        case 4..<12: "Good morning"
        case 12..<18: "Good afternoon"
        default: "Good evening"
        }
    }

    private var unansweredDays: [Day] {
        checkInManager.unansweredDays(plans: planManager.timeline, today: clock.today)
    }

    private var actions: some View {
        VStack(spacing: Theme.Space.small) {
            if checkInManager.hasCheckedInToday, !stats.isTodayPending {
                HStack {
                    Label("Checked in for today", icon: .checked).font(.control).foregroundStyle(.accent).fullWidth()
                    Button("Edit", action: startCheckIn).buttonStyle(.quiet).accessibilityLabel("Edit today’s check-in")
                }
                .padding(.leading, Theme.Space.large)
                .padding(.trailing, Theme.Space.medium)
                .frame(minHeight: 52)
                .filled(.card, in: Capsule())
            } else {
                Button("Check in", action: startCheckIn).buttonStyle(.primary)
            }
            Button("I feel an urge", systemImage: Icon.wind.rawValue) { appState.isPausing = true }
                .buttonStyle(.secondary)
        }
    }

    private func startCheckIn() { appState.startCheckIn(on: clock.currentMoment().day) }
}

struct HomeScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { HomeScreen() }.withPreviewManagers(.firstDay).previewDisplayName("First day")
        NavigationStack { HomeScreen() }.withPreviewManagers(.afterBrokenDay).previewDisplayName("After a slip")
        NavigationStack { HomeScreen() }.withPreviewManagers(.daysToConfirm).previewDisplayName("Days to confirm")
        NavigationStack { HomeScreen() }.withPreviewManagers(.changePending).previewDisplayName("Change pending")
        NavigationStack { HomeScreen() }.withPreviewManagers(.severalRules).previewDisplayName("Several rules")
        NavigationStack { HomeScreen() }.withPreviewManagers(.inATrial).previewDisplayName("In a trial")
        NavigationStack { HomeScreen() }.withPreviewManagers(.onABreak).previewDisplayName("On a break")
        NavigationStack { HomeScreen() }.withPreviewManagers().previewDisplayName("Four months in")
    }
}
