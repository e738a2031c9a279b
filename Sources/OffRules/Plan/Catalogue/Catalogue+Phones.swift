/// The DNS names that each mobile app resolves. The website's domains are insufficient, because an app loads content
/// from other domains and from the `api.` hosts that are exempt in browsers.
extension SocialApp {
    /// The domains to block, including subdomains. It excludes those that third-party apps need, such as fbcdn.net,
    /// t.co and googleapis.com.
    package var phoneDomains: [String] {
        entry.allDomains + appDomains.split(whereSeparator: \.isWhitespace).map(String.init)
    }

    /// The hosts that Google sign-in requires.
    package static let exemptPhoneDomains = ["accounts.youtube.com", "consent.youtube.com"]

    package static let byPhoneDomain = Dictionary(
        allCases.flatMap { app in app.phoneDomains.map { ($0, app) } }, uniquingKeysWith: { first, _ in first })

    private var appDomains: String {
        switch self {
        case .instagram: "cdninstagram.com"
        case .tiktok:
            """
            tiktokv.com tiktokv.eu tiktokv.us tiktokw.eu tiktokw.us tiktokcdn.com tiktokcdn-eu.com tiktokcdn-us.com
            tiktokrow-cdn.com ttlivecdn.com ttwstatic.com musical.ly muscdn.com ibyteimg.com ibytedtos.com byteoversea.com
            """
        case .x: "twimg.com twttr.com"
        case .facebook: "fbsbx.com"
        case .youtube: "youtubei.googleapis.com youtube.googleapis.com googlevideo.com ytimg.com"
        case .reddit: "redditmedia.com redditstatic.com"
        case .snapchat: "sc-cdn.net sc-gw.com sc-static.net sc-jpl.com sc-prod.net feelinsonice-hrd.appspot.com"
        case .linkedin: "licdn.com lnkd.in"
        case .pinterest: "pinimg.com"
        case .bluesky: "bsky.social bsky.network"
        case .twitch: "ttvnw.net jtvnw.net twitchcdn.net twitchsvc.net"
        case .threads, .tumblr: ""
        }
    }
}
