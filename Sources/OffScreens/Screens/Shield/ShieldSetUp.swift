import OffCore
import OffUI

/// Requests the Screen Time permission, maps apps to tokens, and lists the parts of the plan that iOS cannot enforce.
struct ShieldSetUp: View {
    @Environment(ClockManager.self) private var clock
    @Environment(\.reload) private var reload
    @State private var error: ShieldError?

    let shield: ShieldManager

    var body: some View {
        if let shieldError = shield.enforcementError { ErrorNotice(shieldError) }
        if !shield.isAllowed {
            permissionCard
        } else if let coverage = shield.coverage {
            if shield.hasUnknownToken {
                Notice(
                    "iOS has changed how it names one of your apps. Pick each again, so that passes work.",
                    kind: .caution)
            }
            Card("Show iOS each app", subtitle: "iOS keeps your apps to itself, so you pick each one from its list.") {
                ForEach(coverage.entries) { ShieldPickRow(shield: shield, entry: $0) }
            }
            // The rows above already report the `.notPicked` gaps.
            gaps(coverage.gaps.filter { $0.kind != .notPicked })
        }
    }

    private var permissionCard: some View {
        Card {
            infoRow("A shield, not a lock", "It offers to walk away, or to pause and take a pass.", icon: .shield)
            infoRow("Off sees none of your use", "iOS tells it only when a limit is reached.", icon: .eye)
            infoRow("You stay in charge", "You can take this back in the iPhone’s Settings.", icon: .hand)
            if let error { ErrorNotice(error) }
            Button("Allow Screen Time") {
                Task {
                    await shield.allow(at: clock.currentMoment())
                    error = shield.error
                    reload()
                }
            }
            .buttonStyle(.primary)
        }
    }

    @ViewBuilder private func gaps(_ gaps: [ShieldGap]) -> some View {
        if !gaps.isEmpty {
            Card("What an iPhone cannot hold", subtitle: "The rest of your plan applies as you wrote it.") {
                ForEach(gaps) { gap in
                    VStack(alignment: .leading, spacing: 2) {
                        Text(gap.title).font(.label)
                        Text(gap.detail).secondaryStyle()
                    }
                }
            }
        }
    }

    private func infoRow(_ title: String, _ detail: String, icon: Icon) -> some View {
        HStack(alignment: .top, spacing: Theme.Space.medium) {
            IconBadge(icon)
            TitleAndDetail(title, detail: detail)
        }
    }
}
