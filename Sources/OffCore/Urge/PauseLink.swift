import Foundation
import OffFoundation
import OffRules

/// A link to a pause: `/pause` from Home, `/pause?to=ADDRESS` from a browser, `off://pause?app=x` from a phone.
///
/// Its parameters are untrusted input until the gate has evaluated them.
package struct PauseLink: Hashable, Sendable {
    /// The id of the pause that this link has already created.
    package var pauseID: RecordID?
    /// Whether the pause opens on its help, because the extension has already displayed its first page.
    package private(set) var opensHelp = false
    private var address: String?
    private var app: String?
    /// Whether the link comes from a shield that ignores feeds-only rules.
    private var skipsFeeds = false

    package init() {}
    package init(app: AppOrSite) { self.app = app.description }
    package init(target: Target) { (app, skipsFeeds) = (target.app.description, target.isFeed == false) }

    /// Returns `nil` if `link` is not a pause URL.
    package init?(_ link: String) {
        guard let parts = URLComponents(string: link), parts.path == "/pause" || parts.host == "pause" else {
            return nil
        }
        func value(_ name: String) -> String? { parts.queryItems?.first { $0.name == name }?.value }
        pauseID = value("id").flatMap { RecordID($0) }
        address = value("to")
        app = value("app")
        skipsFeeds = value("feed") == "no"
        opensHelp = value("help") == "yes"
    }

    package var path: String {
        let unreservedCharacters = CharacterSet(charactersIn: "-._~").union(.alphanumerics)
        let fields = [
            ("id", pauseID?.description), ("app", app), ("feed", skipsFeeds ? "no" : nil),
            ("help", opensHelp ? "yes" : nil), ("to", address),
        ]
        let query = fields.compactMap { name, value in
            value?.addingPercentEncoding(withAllowedCharacters: unreservedCharacters).map { "\(name)=\($0)" }
        }
        return query.isEmpty ? "/pause" : "/pause?" + query.joined(separator: "&")
    }

    /// The HTTP or HTTPS URL to open after a pass.
    ///
    /// It is a `String`, because `URL` cannot represent the unescaped `[`, `|` or `{` that browsers allow.
    package var returnAddress: String? {
        guard let parts = address?.wholeMatch(of: #/(?is)(https?://[^/?#]+)(.*)/#) else { return nil }
        // Escapes the origin strictly, because parsers disagree on where a host with a backslash or tab ends.
        let origin = parts.1.addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed.union(["%"]))
        let rest = parts.2.addingPercentEncoding(withAllowedCharacters: CharacterSet(charactersIn: "!"..."~"))
        guard let origin, let rest else { return nil }
        return origin + rest
    }

    /// The URL to return to if the link names only an app or a site.
    package var homePageAddress: String? {
        switch app.flatMap(AppOrSite.init(typed:))?.owner {
        case .app(let app): app.homePageAddress
        case .site(let site): "https://\(site.host)/"
        case nil: nil
        }
    }

    /// Returns the request to evaluate, or `nil` for a pause from Home.
    func makeGateRequest() throws(UrgeError) -> Gate.Request? {
        if let address {
            // Evaluates exactly the URL that the browser would be redirected to.
            guard let webAddress = returnAddress.flatMap(WebAddress.init) else { throw .invalidReturnAddress(address) }
            return .address(webAddress)
        }
        guard let app else { return nil }
        guard let subject = AppOrSite(typed: app) else { throw .notCovered }
        return skipsFeeds ? .target(Target(subject, isFeed: false)) : .app(subject)
    }
}

/// The result of handling a `PauseLink`.
package enum PauseLinkResult: Equatable, Sendable {
    /// A pause is open. The `GateResult` is `nil` for a pause from Home.
    case paused(RecordID, GateResult?)
    /// The plan currently allows the app, so no pause was created.
    case allowed(AppOrSite)
}

extension SocialApp {
    package var homePageAddress: String { "https://\(entry.domains[0])/" }
}
