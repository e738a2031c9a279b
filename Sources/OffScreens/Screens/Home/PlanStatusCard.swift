import OffDesktop
import OffFoundation
import OffRules
import OffUI

/// Displays the current status of the plan.
struct PlanStatusCard: View {
    private static let maximumRuleCount = 5

    @Environment(AppState.self) private var appState
    let plan: PlanSnapshot
    let status: PlanStatus
    let protection: Protection
    let now: Moment

    var body: some View {
        Card(color: .hero) {
            HStack {
                Eyebrow(plan.name).lineLimit(2).fullWidth()
                icon.image.font(.title3)
            }
            VStack(alignment: .leading, spacing: 6) {
                Text(status.headline).font(.headlineTitle).heading(.h2)
                Text(status.detail).font(.subheadline)
            }
            if status.reason != .restDay, status.reason != .quietTime { ruleRows }
            if protection.state == .on { Label(protection.headline, icon: .shield).font(.footnote) }
            HStack(spacing: Theme.Space.extraSmall) {
                Text("See and change your plan")
                Icon.next.image.font(.caption)
            }
            .font(.label)
            .accessibilityHidden(true)
        }
        .foregroundStyle(.onHero)
        .cardAction("See and change your plan") { appState[isShowingPlanIn: .home] = true }
    }

    @ViewBuilder private var ruleRows: some View {
        if status.ruleStatuses.count == 1 {
            HoursBar(boundary: plan.firstRule.boundary, dayStart: now.dayStart, now: now.time)
        } else {
            // A single extra rule is displayed, because the overflow label would take the same space.
            let hiddenRuleCount =
                status.ruleStatuses.count > Self.maximumRuleCount + 1
                ? status.ruleStatuses.count - Self.maximumRuleCount : 0
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                ForEach(status.ruleStatuses.dropLast(hiddenRuleCount)) { ruleStatus in
                    Rectangle().fill(.onHero.opacity(0.16)).frame(height: 1)
                    HStack(alignment: .firstTextBaseline, spacing: Theme.Space.medium) {
                        Text(ruleStatus.rule.title).font(.label).lineLimit(1).fullWidth()
                        Text(status.state(of: ruleStatus, at: now).text).font(.footnote).multilineTextAlignment(
                            .trailing)
                    }
                    .accessibilityElement(children: .combine)
                }
                if hiddenRuleCount > 0 { Text("And \(hiddenRuleCount) more rules").font(.footnote) }
            }
        }
    }

    /// The status icon. It is a lock only while the plan is enforced.
    private var icon: Icon {
        guard status.reason != .restDay else { return .leaf }
        return protection.state != .on ? .clock : status.reason.decision == .block ? .lock : .unlocked
    }
}
