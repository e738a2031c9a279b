import OffCore
import OffRules
import OffUI

/// Lists the blocked apps with a button that starts a pause, because a DNS block cannot display one.
struct ClosedNamesCard: View {
    @Environment(AppState.self) private var appState

    let closed: [AppOrSite]

    var body: some View {
        Card("Closed now", subtitle: closed.isEmpty ? "Nothing is closed just now." : "A pass begins with the pause.") {
            ForEach(closed, id: \.self) { app in
                HStack(spacing: Theme.Space.medium) {
                    AppIconTile(app)
                    TitleAndDetail(app.name, detail: nil)
                    Button("Get a pass") { appState.pause = PauseLink(target: Target(app, isFeed: false)) }
                        .buttonStyle(.compact)
                        .fixedSize()
                        .accessibilityLabel("Get a pass for \(app.name)")
                }
            }
        }
    }
}
