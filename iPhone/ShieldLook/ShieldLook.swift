import ManagedSettings
import ManagedSettingsUI
import OffShield
import UIKit

final class ShieldLook: ShieldConfigurationDataSource {
    override func configuration(shielding application: Application) -> ShieldConfiguration {
        makeConfiguration(for: ShieldToken(application.token))
    }

    override func configuration(shielding application: Application, in category: ActivityCategory)
        -> ShieldConfiguration
    {
        makeConfiguration(for: ShieldToken(application.token))
    }

    override func configuration(shielding webDomain: WebDomain) -> ShieldConfiguration {
        makeConfiguration(for: ShieldToken(webDomain.token))
    }

    override func configuration(shielding webDomain: WebDomain, in category: ActivityCategory) -> ShieldConfiguration {
        makeConfiguration(for: ShieldToken(webDomain.token))
    }

    private func makeConfiguration(for token: ShieldToken?) -> ShieldConfiguration {
        guard let files = AppGroup.files else { return ShieldConfiguration() }
        let content = ShieldContent(for: token, files: files)
        let backgroundColor = UIColor(red: 0.11, green: 0.31, blue: 0.24, alpha: 1)
        let foregroundColor = UIColor(red: 0.97, green: 0.96, blue: 0.91, alpha: 1)
        return ShieldConfiguration(
            backgroundBlurStyle: .dark, backgroundColor: backgroundColor,
            icon: UIImage(systemName: "leaf")?.withTintColor(foregroundColor, renderingMode: .alwaysOriginal),
            title: .init(text: content.title, color: foregroundColor),
            subtitle: .init(text: content.text, color: foregroundColor),
            primaryButtonLabel: .init(text: content.walkAway, color: backgroundColor),
            primaryButtonBackgroundColor: foregroundColor,
            secondaryButtonLabel: content.pause.map { .init(text: $0, color: foregroundColor) })
    }
}
