import OffRules

/// The colour and icon of each app. They use no third-party branding and are the same in every theme and chart.
extension AppOrSite {
    /// The colour, with a contrast of at least 4.5:1 against `card`. A site that belongs to an app uses the app's
    /// colour.
    var adaptiveColor: AdaptiveColor { style.adaptiveColor }
    var icon: Icon { style.icon }

    private var style: (icon: Icon, adaptiveColor: AdaptiveColor) {
        guard case .app(let app) = owner else { return (.globe, AdaptiveColor(light: 0x666A63, dark: 0xB0B5AC)) }
        return switch app {
        case .instagram: (.photo, AdaptiveColor(light: 0xA8456B, dark: 0xEBA0BB))
        case .tiktok: (.waveform, AdaptiveColor(light: 0x1E7676, dark: 0x7CCBC7))
        case .x: (.number, AdaptiveColor(light: 0x4D5A73, dark: 0xA9B6D1))
        case .facebook: (.people, AdaptiveColor(light: 0x5257A8, dark: 0xAAAEF0))
        case .youtube: (.film, AdaptiveColor(light: 0xAD4A2E, dark: 0xF0A285))
        case .reddit: (.bubble, AdaptiveColor(light: 0x94650F, dark: 0xE6BC66))
        case .snapchat: (.bolt, AdaptiveColor(light: 0x6C7318, dark: 0xC8CF72))
        case .threads: (.quote, AdaptiveColor(light: 0x7A5A44, dark: 0xD1B29B))
        case .linkedin: (.briefcase, AdaptiveColor(light: 0x37753F, dark: 0x93CF9A))
        case .pinterest: (.grid, AdaptiveColor(light: 0x94408F, dark: 0xE0A0DB))
        case .bluesky: (.cloud, AdaptiveColor(light: 0x286E9E, dark: 0x8CC4EC))
        case .twitch: (.tv, AdaptiveColor(light: 0x724BA3, dark: 0xC4A6EC))
        case .tumblr: (.pencil, AdaptiveColor(light: 0x86343F, dark: 0xE39A9F))
        }
    }
}
