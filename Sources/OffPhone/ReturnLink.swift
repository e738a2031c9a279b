import Foundation
import OffCore
import OffRules

/// Builds the URLs that return from a pause to an app or a site.
public enum ReturnLink {
    /// The URL scheme of each app. An app may not register its home page as a universal link, so Safari would open it.
    private static let schemes: [SocialApp: String] = [
        .instagram: "instagram", .tiktok: "snssdk1233", .x: "twitter", .facebook: "fb", .youtube: "youtube",
        .reddit: "reddit", .snapchat: "snapchat", .threads: "barcelona", .linkedin: "linkedin", .pinterest: "pinterest",
        .bluesky: "bluesky", .twitch: "twitch", .tumblr: "tumblr",
    ]

    /// Returns the URLs to try, in order, or an empty array if `address` is not HTTP or HTTPS.
    public static func urls(for address: String) -> [URL] {
        // Invalid characters are encoded here, because `URL` would otherwise encode every existing `%` again.
        let allowedCharacters = CharacterSet.urlQueryAllowed.union(["%", "#"])
        guard
            let webURL = address.addingPercentEncoding(withAllowedCharacters: allowedCharacters).flatMap(
                URL.init(string:)),
            ["http", "https"].contains(webURL.scheme?.lowercased())
        else { return [] }
        let scheme = schemes.first { [address, address + "/"].contains($0.key.homePageAddress) }?.value
        return [scheme.flatMap { URL(string: "\($0)://") }, webURL].compactMap(\.self)
    }
}
