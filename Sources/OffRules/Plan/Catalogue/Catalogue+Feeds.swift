import Foundation
import OffFoundation

/// The non-feed pages of an app, which the pause links to when only its feeds are blocked.
package struct AllowedLinks: Encodable, Equatable, Sendable {
    package struct Link: Encodable, Hashable, Sendable {
        package let title: String
        package let address: String

        private enum CodingKeys: String, CodingKey {
            case title = "title"
            case address = "address"
        }
    }

    /// The search URL, to which the percent-encoded query is appended.
    package var search: String?
    package var links: [Link]

    /// Returns the search URL for `query`, or `nil` if `search` is `nil` or `query` is blank.
    package func address(searching query: String) -> String? {
        guard let search, !query.trimmed.isEmpty else { return nil }
        return query.trimmed.addingPercentEncoding(withAllowedCharacters: .alphanumerics).map { search + $0 }
    }

    fileprivate init(on host: String, search: String? = nil, _ links: KeyValuePairs<String, String> = [:]) {
        self.search = search.map { "https://\(host)\($0)" }
        self.links = links.map { Link(title: $0.key, address: "https://\(host)\($0.value)") }
    }

    private enum CodingKeys: String, CodingKey {
        case search = "search"
        case links = "links"
    }
}

extension SocialApp {
    package var allowedLinks: AllowedLinks {
        switch self {
        case .instagram:
            AllowedLinks(on: "www.instagram.com", search: "/explore/search/keyword/?q=", ["Messages": "/direct/inbox/"])
        case .tiktok: AllowedLinks(on: "www.tiktok.com", search: "/search?q=", ["Messages": "/messages"])
        case .x:
            AllowedLinks(on: "x.com", search: "/search?q=", ["Messages": "/messages", "Bookmarks": "/i/bookmarks"])
        case .facebook:
            AllowedLinks(
                on: "www.facebook.com", search: "/search/top?q=", ["Messages": "/messages", "Events": "/events"])
        case .youtube:
            AllowedLinks(
                on: "www.youtube.com", search: "/results?search_query=",
                ["Subscriptions": "/feed/subscriptions", "Playlists": "/feed/playlists", "History": "/feed/history"])
        case .reddit: AllowedLinks(on: "www.reddit.com", search: "/search/?q=", ["Messages": "/chat"])
        case .snapchat: AllowedLinks(on: "www.snapchat.com", ["Chat": "/web"])
        case .threads: AllowedLinks(on: "www.threads.com", search: "/search?q=", ["Messages": "/messages"])
        case .linkedin:
            AllowedLinks(
                on: "www.linkedin.com", search: "/search/results/all/?keywords=",
                ["Messages": "/messaging", "Jobs": "/jobs"])
        case .pinterest: AllowedLinks(on: "www.pinterest.com", search: "/search/pins/?q=")
        case .bluesky: AllowedLinks(on: "bsky.app", search: "/search?q=", ["Messages": "/messages"])
        case .twitch: AllowedLinks(on: "www.twitch.tv", search: "/search?term=", ["Following": "/directory/following"])
        case .tumblr: AllowedLinks(on: "www.tumblr.com", search: "/search/", ["Inbox": "/inbox"])
        }
    }

    /// The CSS for `Rule.hidesSuggestions`. Its selectors depend on the site's markup, which can change without notice.
    package var suggestionsStyle: String? {
        guard self == .youtube else { return nil }
        return """
            #related, ytd-watch-next-secondary-results-renderer, .ytp-videowall-still, .ytp-endscreen-content, \
            .ytp-ce-element, ytd-reel-shelf-renderer, ytm-reel-shelf-renderer, ytd-rich-shelf-renderer[is-shorts], \
            grid-shelf-view-model:has(ytm-shorts-lockup-view-model) { display: none !important; }
            """
    }
}

extension Site {
    /// The short-video paths within other apps, each with its display name.
    static let shortVideos: [(site: Site, title: String)] = [
        (SocialApp.youtube, "shorts", "Shorts"), (.instagram, "reels", "Reels"), (.instagram, "reel", "Reels"),
        (.facebook, "reels", "Reels"), (.facebook, "reel", "Reels"), (.snapchat, "spotlight", "Spotlight"),
    ].map { (Site(host: $0.entry.domains[0], path: [$1]), "\($0.name) \($2)") }
}

extension AppOrSite {
    /// The display name in sentences, such as "YouTube Shorts" for a site whose `name` is a URL.
    package var title: String { Site.shortVideos.first { self == .site($0.site) }?.title ?? name }
}
