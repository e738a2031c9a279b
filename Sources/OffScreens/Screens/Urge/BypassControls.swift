import OffCore
import OffFoundation
import OffRules
import OffUI

/// Displays a countdown and then the pass or continue buttons for a blocked site, or the reason that neither applies.
///
/// The countdown is for display only. `UrgeManager` enforces the delay.
struct BypassControls: View {
    @Environment(ClockManager.self) private var clock
    @Environment(GateManager.self) private var gate
    @Environment(UrgeManager.self) private var urgeManager
    @Environment(\.addressBar) private var addressBar
    @Environment(\.reload) private var reload
    @State private var error: UrgeError?

    let pause: UrgeSnapshot
    let app: AppOrSite
    let returnAddress: String?

    var body: some View {
        let (bypassOption, secondsLeft) = urgeManager.bypassOptions(pause, gate: gate.current, at: clock.second)
        VStack(spacing: Theme.Space.small) {
            switch bypassOption {
            case .pass(let remainingCount): passButtons(left: remainingCount, secondsLeft: secondsLeft)
            case .confirmPause, .open: continueButton(secondsLeft: secondsLeft)
            case .strict(let rule): Text("You made the rule \(rule.title.quoted) strict, so there is no pass.")
            case .noPassesLeft(let rule) where rule.dailyPasses == 0:
                Text("The rule \(rule.title.quoted) gives no passes.")
            case .noPassesLeft(let rule): Text("You have used today’s passes for the rule \(rule.title.quoted).")
            case .quietTime: Text("There is no pass during a quiet time.")
            case .notCovered: EmptyView()
            }
            if let error { ErrorNotice(error) }
        }
        .secondaryStyle()
        .monospacedDigit()
    }

    @ViewBuilder private func passButtons(left remainingCount: Int?, secondsLeft: Int) -> some View {
        Text(secondsLeft > 0 ? "You can take a pass in \(secondsLeft.counting("second"))." : "Or open \(app.title) for")
        HStack(spacing: Theme.Space.small) {
            ForEach(Pass.lengths, id: \.self) { minutes in
                Button("\(minutes) minutes") {
                    performBypass { urgeManager.grantPass(minutes: minutes, in: pause.id, gate: gate.current, at: $0) }
                }
            }
        }
        .buttonStyle(.quiet)
        .disabled(secondsLeft > 0)
        if let remainingCount {
            Text(
                remainingCount == 1 ? "This is your last pass today." : "You have \(remainingCount) passes left today.")
        }
    }

    @ViewBuilder private func continueButton(secondsLeft: Int) -> some View {
        Button("Go on") { performBypass { urgeManager.confirmPause(from: pause.id, gate: gate.current, at: $0) } }
            .buttonStyle(.secondary)
            .disabled(secondsLeft > 0)
        Text(secondsLeft > 0 ? "You can go on in \(secondsLeft.counting("second"))." : "Going on is within your plan.")
    }

    private func performBypass(_ action: (Moment) -> Bool) {
        error = action(clock.currentMoment()) ? nil : urgeManager.error
        guard error == nil else { return }
        reload()
        if let returnAddress { addressBar.openExternalPage(for: returnAddress) }
    }
}
