import OffCore
import OffRules
import OffUI

/// Displays an unanswered pause. Walking away takes one tap, and all other input is optional.
struct PauseView: View {
    @Environment(ClockManager.self) private var clock
    @Environment(GateManager.self) private var gate
    @Environment(PlanManager.self) private var planManager
    @Environment(UrgeManager.self) private var urgeManager
    @Environment(\.addressBar) private var addressBar
    @Environment(\.dismiss) private var dismiss
    @Environment(\.isPhone) private var isPhone
    @Environment(\.reload) private var reload
    @State private var showsCopingTools = false
    @State private var error: UrgeError?

    let pause: UrgeSnapshot
    /// The gate's decision and reason, or `nil` if no site triggered the pause.
    let answer: GateResult?
    let returnAddress: String?
    /// Puts the help first, in place of the heading and the reason that the extension has already displayed.
    let opensHelp: Bool

    var body: some View {
        if opensHelp {
            VStack(spacing: Theme.Space.small) {
                Text("Let the urge pass").font(.screenTitle).heading(.h1)
                Text("It rises, and then it fades.").secondaryStyle(.body)
            }
            helpCards
            actions
        } else {
            introduction
            actions
            if showsCopingTools { helpCards }
        }
        if let target = answer?.target, answer?.reason.closes == true,
            let allowedLinks = gate.current.allowedLinks(from: target, at: clock.now)
        {
            AllowedLinksCard(app: target.app.owner, allowedLinks: allowedLinks, openAddress: openAllowedAddress)
        }
        if let app = pause.app, answer?.decision == .allow {
            Text("Your plan allows \(app.title) now, so you need no pass.").secondaryStyle()
            if let returnAddress {
                Button("Go on to \(app.title)") { addressBar.openExternalPage(for: returnAddress) }.buttonStyle(.quiet)
            }
        } else if let app = pause.app {
            BypassControls(pause: pause, app: app, returnAddress: returnAddress)
            if let rule = answer?.rule.flatMap({ planManager.activePlan?.draft.rule(named: $0.name) }) {
                RuleSummaryRow(rule: rule).padding(Theme.Space.regular).filled(.insetFill)
            }
        } else {
            Button("I gave in this time", action: recordGaveIn).buttonStyle(.quiet)
        }
    }

    private var explanation: String? {
        guard let answer else { return nil }
        let targetName = gate.current.formatBlockedTarget(of: answer, address: returnAddress, at: clock.now)
        return answer.explanation(targetName: targetName, at: clock.now)
    }

    @ViewBuilder private var introduction: some View {
        PauseHeading("Take a moment", message: explanation ?? "An urge rises, and then it passes.", icon: .wind)
        if let reason = planManager.activePlan?.reason, !reason.isEmpty {
            VStack(spacing: Theme.Space.small) {
                Eyebrow("Your reason").foregroundStyle(.secondaryText)
                // The line limit keeps the Walk away button on screen when the reason is long.
                Text("“\(reason)”").font(.quotation).lineLimit(showsCopingTools ? nil : 4)
            }
        }
    }

    private var actions: some View {
        VStack(spacing: Theme.Space.small) {
            Button(action: recordResisted) {
                Label("Walk away", icon: .walk)
                    .font(.system(.title3, weight: .semibold))
                    .padding(.vertical, Theme.Space.large)
            }
            .buttonStyle(.primary)
            if let error { ErrorNotice(error) }
            if !showsCopingTools, !opensHelp {
                Button("Help me through it") { showsCopingTools = true }.buttonStyle(.secondary)
            }
        }
    }

    private var helpCards: some View {
        VStack(spacing: Theme.Space.regular) {
            NeedCard(pause: pause)
            BreathingCard()
            ReplacementCard()
        }
    }

    private func openAllowedAddress(_ address: String) {
        urgeManager.discardPause(pause.id, at: clock.currentMoment())
        reload()
        addressBar.openExternalPage(for: address)
        // A browser navigates away, but on a phone this screen stays open.
        if isPhone { dismiss() }
    }

    private func recordResisted() {
        urgeManager.recordResisted(from: pause.id, at: clock.currentMoment())
        error = urgeManager.error
    }

    private func recordGaveIn() {
        urgeManager.recordGaveIn(to: pause.id, at: clock.currentMoment())
        error = urgeManager.error
    }
}
