import OffCore
import OffUI

struct AppearanceScreen: View {
    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(ClockManager.self) private var clock
    @Environment(PaywallManager.self) private var paywall: PaywallManager?
    @Environment(SettingsManager.self) private var settings
    @State private var isShowingSupporter = false

    var body: some View {
        Page("Appearance") {
            if let error = settings.error { ErrorNotice(error) }
            appearanceCard
            themesCard
        }
        .navigationDestination(isPresented: $isShowingSupporter) { SupporterScreen() }
        .trackScreenView(.appearance)
    }
}

extension AppearanceScreen {
    private var appearanceCard: some View {
        Card("Light or dark", subtitle: "System follows your device through the day.") {
            HStack(spacing: Theme.Space.small) {
                ForEach(Appearance.allCases, id: \.self) { appearance in
                    Choice(appearance.name, isSelected: settings.appearance == appearance) {
                        settings.setAppearance(appearance, at: clock.currentMoment())
                    }
                }
            }
        }
    }

    private var themesCard: some View {
        let hasLocked = !ColorTheme.allCases.allSatisfy { paywall.unlocks($0) }
        return Card("Colours", subtitle: hasLocked ? "The extra themes are a thank-you to supporters." : nil) {
            Columns(minimum: 130, spacing: Theme.Space.medium) {
                ForEach(ColorTheme.allCases, id: \.self, content: choice)
            }
        }
    }

    private func choice(of theme: ColorTheme) -> some View {
        let (isSelected, isLocked) = (paywall.theme(for: settings.colorTheme) == theme, !paywall.unlocks(theme))
        return Button {
            selectTheme(theme)
        } label: {
            VStack(spacing: Theme.Space.small) {
                ThemeSample(theme: theme)
                    .overlay {
                        Theme.controlShape.strokeBorder(isSelected ? .accent : .line, lineWidth: isSelected ? 3 : 1)
                    }
                Label(theme.name, icon: isLocked ? .lock : isSelected ? .checked : .circle)
                    .font(.label)
                    .foregroundStyle(isSelected ? .accent : .secondaryText)
            }
        }
        .buttonStyle(.plain)
        .accessibilityLabel(isLocked ? "\(theme.name), for supporters" : theme.name)
        .accessibilityAddTraits(isSelected ? .isSelected : [])
    }

    private func selectTheme(_ theme: ColorTheme) {
        isShowingSupporter = !paywall.unlocks(theme)
        if !isShowingSupporter, settings.setColorTheme(theme, at: clock.currentMoment()) {
            analytics?.record(.did(.themeChanged))
        }
    }
}

struct AppearanceScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { AppearanceScreen() }.withPreviewManagers().previewDisplayName("Not a supporter")
    }
}
