import Observation
import OffApp
import OffCore
import OffUI

extension View {
    /// Injects the Managers, the window's `AppState` and the theme into the environment.
    func withManagers(_ managers: AppManagers) -> some View { modifier(ManagerEnvironment(managers: managers)) }
}

private struct ManagerEnvironment: ViewModifier {
    @State private var appState = AppState()

    let managers: AppManagers

    func body(content: Content) -> some View {
        let root =
            content
            .themed()
            .environment(\.palette, .of(managers.paywall.theme(for: managers.settings.colorTheme)))
            .preferredColorScheme(colorScheme)
            .environment(appState)
            .environment(
                \.reload,
                ReloadAction(
                    applyChanges: { [managers] in managers.applyChanges() },
                    refresh: { [managers] in managers.refresh() })
            )
            .environment(\.isDemo, managers.isDemo)
        return managers.all.reduce(AnyView(root)) { view, manager in inject(manager, into: view) }
    }

    private func inject(_ manager: some AnyObject & Observable, into view: AnyView) -> AnyView {
        AnyView(view.environment(manager))
    }

    private var colorScheme: ColorScheme? {
        switch managers.settings.appearance {
        case .system: nil
        case .light: .light
        case .dark: .dark
        }
    }
}
