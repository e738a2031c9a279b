import OffCore
import OffFoundation
import OffRules
import OffUI

/// Displays the outcome of a completed pause. The text is neutral for every outcome.
struct PauseEndView: View {
    @Environment(ClockManager.self) private var clock
    @Environment(\.addressBar) private var addressBar
    @Environment(\.dismiss) private var dismiss

    let pause: UrgeSnapshot
    let returnAddress: String?

    var body: some View {
        heading
        if let app = pause.app, let returnAddress, passEnd != nil || pause.outcome == .proceeded {
            Button("Go on to \(app.title)") { addressBar.openExternalPage(for: returnAddress) }.buttonStyle(.primary)
        } else {
            Button("Done") { dismiss() }.buttonStyle(.primary)
        }
        VStack(spacing: Theme.Space.regular) {
            if pause.outcome == .resisted { ReplacementCard() }
            NeedCard(pause: pause)
            SuggestedArticleLink(for: pause.outcome == .gaveIn ? .slip : ReadingOccasion(pauseFor: pause.need))
        }
    }

    /// The end of this pause's pass, or `nil` if it has no active pass.
    private var passEnd: Moment? {
        pause.pass.flatMap { $0.end > clock.now.instant ? clock.now.calendar.moment(at: $0.end) : nil }
    }

    @ViewBuilder private var heading: some View {
        if pause.outcome == .resisted {
            PauseHeading("You walked away", message: "That time is yours again.", icon: .leaf)
                .announcing("You walked away")
        } else if pause.outcome == .proceeded {
            PauseHeading(
                "You paused first", message: "That is all your rule asks. You kept to your plan.", icon: .check)
        } else if let passEnd, let app = pause.app {
            PauseHeading(
                "\(app.title) is open", message: "Your pass runs until \(passEnd.time.name).", icon: .hourglass)
        } else {
            PauseHeading(
                "It happens", message: "You noticed the urge and said so. That is how a habit starts to change.",
                icon: .heart)
        }
    }
}
