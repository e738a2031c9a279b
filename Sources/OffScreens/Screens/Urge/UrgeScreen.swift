import OffApp
import OffCore
import OffRules
import OffUI

/// The pause screen, opened from Home or from a blocked site.
struct UrgeScreen: View {
    @Environment(AppState.self) private var appState
    @Environment(ClockManager.self) private var clock
    @Environment(GateManager.self) private var gate
    @Environment(UrgeManager.self) private var urgeManager
    @Environment(\.addressBar) private var addressBar
    @Environment(\.dismiss) private var dismiss
    @Environment(\.isPhone) private var isPhone
    @State private var arrival: PauseLinkResult?
    @State private var error: UrgeError?

    var body: some View {
        ScrollView {
            VStack(spacing: Theme.Space.section) {
                HStack {
                    Spacer()
                    IconButton("Close", icon: .close) { dismiss() }
                }
                content
            }
            .multilineTextAlignment(.center)
            .frame(maxWidth: 520)
            .padding(Theme.Space.regular)
            .frame(maxWidth: .infinity)
        }
        .background {
            Rectangle().fill(.pageBackground).ignoresSafeArea()
        }
        .navigationTitle("Pause")
        .haptic(.success, when: hasWalkedAway)
        .onAppear(perform: startPause)
        .onChange(of: appState.pause, handleNewLink)
        .onChange(of: clock.now, reevaluateGate)
        .trackScreenView(.pause)
    }
}

extension UrgeScreen {
    private var link: PauseLink { appState.pause ?? PauseLink() }
    private var returnAddress: String? { link.returnAddress ?? (isPhone ? link.homePageAddress : nil) }

    private var hasWalkedAway: Bool { link.pauseID.flatMap(urgeManager.pause(id:))?.outcome == .resisted }

    @ViewBuilder private var content: some View {
        switch arrival {
        case .paused(let id, let answer):
            if let pause = urgeManager.pause(id: id) {
                if pause.outcome == .abandoned {
                    PauseView(pause: pause, answer: answer, returnAddress: returnAddress, opensHelp: link.opensHelp)
                } else {
                    PauseEndView(pause: pause, returnAddress: returnAddress)
                }
            }
        case .allowed(let app):
            PauseHeading("\(app.title) is open", message: "Your plan allows it right now.", icon: .unlocked)
            if let address = returnAddress {
                Button("Go on to \(app.title)") { addressBar.openExternalPage(for: address) }.buttonStyle(.primary)
            }
        case nil:
            PauseHeading("Take a moment", message: "You can still put the screen down.", icon: .wind)
            if let error { ErrorNotice(error) }
        }
    }

    private func startPause() {
        arrival = urgeManager.handleLink(by: link, gate: gate.current, at: clock.currentMoment())
        error = urgeManager.error
        if case .paused(let id, _) = arrival { appState.pause?.pauseID = id }
    }

    /// Starts a new pause if a link arrives while the previous pause is displayed, which can happen on a phone.
    private func handleNewLink() {
        if let link = appState.pause, link.pauseID == nil { startPause() }
    }

    /// Evaluates the gate again, because an allowed window can start during the pause.
    private func reevaluateGate() {
        guard case .paused(let id, let answer) = arrival, let target = answer?.target else { return }
        arrival = .paused(id, gate.evaluate(.target(target), at: clock.currentMoment()))
    }
}

/// The header of each pause view.
struct PauseHeading: View {
    private let title: String
    private let message: String
    private let icon: Icon

    init(_ title: String, message: String, icon: Icon) {
        self.title = title
        self.message = message
        self.icon = icon
    }

    var body: some View {
        VStack(spacing: Theme.Space.medium) {
            IconBadge(icon, size: 84).padding(14).background { Circle().fill(.accentFill.opacity(0.45)) }
            Text(title).font(.screenTitle).heading(.h1)
            Text(message).secondaryStyle(.body)
        }
    }
}

struct UrgeScreenPreviews: PreviewProvider {
    static var previews: some View {
        UrgeScreen().withPreviewManagers().previewDisplayName("From Home")
        LinkPreview(by: "/pause?to=https://www.youtube.com/shorts/a").withPreviewManagers(.severalRules)
            .previewDisplayName("At a closed feed")
    }

    private struct LinkPreview: View {
        @Environment(AppState.self) private var appState
        private let link: String

        init(by link: String) { self.link = link }

        var body: some View {
            VStack { if appState.isPausing { UrgeScreen() } }.onAppear { appState.open(link) }
        }
    }
}
