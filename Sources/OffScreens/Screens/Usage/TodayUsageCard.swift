import OffCore
import OffDesktop
import OffRules
import OffUI

/// Displays today's usage against each rule's limits. Renders nothing if there is no limit and no usage.
struct TodayUsageCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(GateManager.self) private var gate
    @Environment(WatchManager.self) private var watch

    var body: some View {
        let ruleStatuses = gate.current.ruleStatuses(at: clock.now)
        let usageSummary = watch.usageSummary(of: clock.today)
        if let usageSummary,
            usageSummary.minutes > 0 || (usageSummary.isWatched && ruleStatuses.contains(where: \.isCounting))
        {
            Card("Today’s use", subtitle: usageSummary.sentence) { limitRows(of: ruleStatuses) }
        } else if ruleStatuses.contains(where: \.isCounting) {
            Card("Today’s use", subtitle: "Nothing has measured your use today.") { limitRows(of: ruleStatuses) }
        }
    }

    private func limitRows(of ruleStatuses: [RuleStatus]) -> some View {
        ForEach(ruleStatuses.filter(\.isCounting)) { RuleLimits(ruleStatus: $0, isNamed: ruleStatuses.count > 1) }
    }
}
