import OffFoundation

/// An app from Off's catalogue.
package enum SocialApp: String, CaseIterable, Codable, Sendable {
    case instagram = "instagram"
    case tiktok = "tiktok"
    case x = "x"
    case facebook = "facebook"
    case youtube = "youtube"
    case reddit = "reddit"
    case snapchat = "snapchat"
    case threads = "threads"
    case linkedin = "linkedin"
    case pinterest = "pinterest"
    case bluesky = "bluesky"
    case twitch = "twitch"
    case tumblr = "tumblr"

    private static let byDomain = Dictionary(
        allCases.flatMap { app in app.entry.allDomains.map { ($0, app) } }, uniquingKeysWith: { first, _ in first })

    /// Parses an app's name in user input, ignoring letter case and surrounding whitespace.
    package init?(typed name: String) { self.init(rawValue: name.trimmed.lowercased()) }

    /// The app that owns `host`, which may be a subdomain.
    package init?(host: String) {
        var name = host[...]
        while true {
            if let app = Self.byDomain[String(name)] {
                self = app
                return
            }
            guard let dot = name.firstIndex(of: ".") else { return nil }
            name = name[name.index(after: dot)...]
        }
    }

    package var name: String { entry.name }
}

/// A catalogue app or a custom site.
package enum AppOrSite: Hashable, Comparable, Sendable {
    case app(SocialApp)
    case site(Site)

    package var name: String {
        switch self {
        case .app(let app): app.name
        case .site(let site): site.name
        }
    }

    /// The app that contains a site, or else the whole site. Navigation within one owner counts as one open.
    package var owner: AppOrSite {
        guard case .site(let site) = self else { return self }
        return SocialApp(host: site.host).map(Self.app) ?? .site(site.wholeSite)
    }

    package static func < (lhs: AppOrSite, rhs: AppOrSite) -> Bool { lhs.description < rhs.description }
}

extension AppOrSite: TextCodable {
    package static let expectedText = "an app from the catalogue or a site's domain"

    package init?(_ text: String) {
        guard let value = SocialApp(rawValue: text).map(Self.app) ?? Site(text).map(Self.site) else { return nil }
        self = value
    }

    /// Parses user input, ignoring letter case and surrounding whitespace.
    package init?(typed name: String) {
        guard let value = SocialApp(typed: name).map(Self.app) ?? Site(name.trimmed.lowercased()).map(Self.site) else {
            return nil
        }
        self = value
    }

    package var description: String {
        switch self {
        case .app(let app): app.rawValue
        case .site(let site): site.description
        }
    }

    package init?(stored: String) { self.init(stored) }
    package var stored: String { description }
}
