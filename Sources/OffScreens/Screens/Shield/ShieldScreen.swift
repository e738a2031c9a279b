import OffApp
import OffCore
import OffFoundation
import OffRules
import OffUI

/// The Settings screen for blocking on an iPhone.
struct ShieldScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(\.reload) private var reload

    let shield: ShieldManager

    var body: some View {
        Page("Block apps", subtitle: "Screen Time puts a shield over an app while your plan has it closed.") {
            ShieldSetUp(shield: shield)
            if shield.isSetUp { statusCard }
        }
    }

    private var statusCard: some View {
        Card("Is iOS keeping up?", subtitle: "It calls Off when your hours change and the iPhone is in use.") {
            HStack(spacing: Theme.Space.medium) {
                IconBadge(.clock)
                TitleAndDetail(
                    shield.lastCallbackAt.map { "iOS last called \($0.formatPastTime(relativeTo: clock.now))" }
                        ?? "iOS has not called yet",
                    detail: "If a shield is ever late, opening Off puts it right.")
            }
            if shield.minutesReached.contains(where: { $0.day == clock.today }) {
                Text(
                    "iOS says that a limit is used up today. It sometimes says so too soon. If it was right, it will say so again."
                )
                .secondaryStyle()
                Button("Count again") {
                    shield.resetReachedLimits()
                    reload()
                }
                .buttonStyle(.secondary)
            }
        }
    }
}

/// The Settings row that opens `ShieldScreen`. Shown only on hosts with Screen Time.
struct ShieldRow: View {
    @Environment(ShieldManager.self) private var shield: ShieldManager?

    var body: some View {
        if let shield {
            NavigationRow("Block apps", detail: shield.summary, icon: .shield) { ShieldScreen(shield: shield) }
        }
    }
}

struct ShieldScreenPreviews: PreviewProvider {
    private struct PreviewWrapper: View {
        @Environment(ShieldManager.self) private var shield
        let isStep: Bool

        var body: some View {
            if isStep { ShieldStep(shield: shield) } else { ShieldScreen(shield: shield) }
        }
    }

    static var previews: some View {
        PreviewWrapper(isStep: true).withPreviewManagers(.firstDay, onPhone: true).previewDisplayName("The last step")
        PreviewWrapper(isStep: false).withPreviewManagers(.severalRules, onPhone: true).previewDisplayName(
            "From Settings")
    }
}
