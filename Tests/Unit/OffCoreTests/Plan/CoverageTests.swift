import Testing

@testable import OffRules

@Suite struct CoverageTests {
    private let wholeAppRule = plan(.evening, apps: SocialApp.allCases).firstRule
    private let feeds = plan(.evening, apps: SocialApp.allCases) { $0.feedsOnly = SocialApp.allCases }.firstRule

    @Test(arguments: [
        "x.com", "https://mobile.x.com/home", "HTTPS://X.COM", "https://x.com:8443/", "https://me:secret@x.com",
        "x.com.",
        "x.com:443/home", "https://twitter.com/i/oauth2/../../home", "https://x.com/loginx",
        "https://x.com\\@example.org", "xcancel.com/someone", "mobile-x-com.translate.goog/home",
    ])
    func domainCoversItselfAndSubdomains(text: String) {
        #expect(wholeAppRule.appOrSite(covering: address(text)) == .app(.x))
    }

    @Test(arguments: [
        "netflix.com", "x.com.example.org", "https://x.com@example.org", "https://example.org/x.com",
        "https://example.org?x.com",
        "http://127.0.0.1:8080", "http://[::1]:80/", "t.co/abc", "accounts.youtube.com", "music.youtube.com/watch?v=1",
        "facebook.com/v19.0/dialog/oauth", "api.twitter.com/oauth", "i.redd.it/a.png",
        "l.facebook.com/l.php?u=1",
    ])
    func unrelatedSitesAndSignInPagesAreNotCovered(text: String) {
        #expect(wholeAppRule.appOrSite(covering: address(text)) == nil)
    }

    @Test(arguments: [
        ("youtube.com/shorts/1", true), ("m.youtube.com/?app=1", true), ("youtube.com/%73horts/1", true),
        ("youtube.com/watch?v=1", false),
        ("youtube.com/shortstop", false), ("reddit.com/r/all/", true), ("reddit.com/r/allotment", false),
        ("tiktok.com/@a/video/1", true), ("instagram.com/direct/inbox", false), ("messenger.com", false),
        ("chat.reddit.com", false), ("youtube.com/feed/subscriptions", false), ("youtube.com/feed/playlists", false),
        ("youtube.com/feed/history", false), ("linkedin.com/feed/update/urn:li:1", false), ("linkedin.com/feed", true),
        ("instagram.com/explore/search/keyword", false), ("bsky.app/search?q=a", false), ("youtube.com/embed/a", false),
        ("www.youtube-nocookie.com/embed/a", false), ("redlib.catsarch.com/r/all", true),
    ])
    func feedsOnlyCoversFeedsButNotMessages(text: String, isFeed: Bool) {
        #expect((feeds.appOrSite(covering: address(text)) != nil) == isFeed)
        #expect(wholeAppRule.appOrSite(covering: address(text)) != nil)
    }

    @Test(arguments: [
        ("https://WWW.News.Example.org:8080/A/?b#c", "news.example.org/a"), ("a.org/b%2Fc/é", "a.org/b%2Fc/%C3%A9"),
        (" example.org. ", "example.org"),
        ("bücher.example", "xn--bcher-kva.example"),
    ])
    func siteNormalizesURLInput(text: String, expected: String) { #expect(Site(text)?.description == expected) }

    @Test(arguments: [
        "", "instagram", "two words.org", "a..b", "127.0.0.1", "ftp://a.org", "javascript:alert(1)", "<b>.org",
        "www.com", "a.org/b*",
    ])
    func siteRejectsInvalidText(text: String) { #expect(Site(text) == nil) }

    @Test(arguments: [
        ("old.reddit.com/r/All/top", true), ("reddit.com/r/allotments", false), ("reddit.com", false),
        ("www-reddit-com.translate.goog/r/all", true), ("safereddit.com/r/all", true),
    ])
    func pathCoversItselfAndSubpaths(text: String, isCovered: Bool) {
        #expect(
            (rule("all") { $0.sites = [domain("reddit.com/r/all")] }.appOrSite(covering: address(text)) != nil)
                == isCovered)
    }

    @Test func allowedLinksAreNotCoveredByFeedsOnlyRule() {
        for app in SocialApp.allCases {
            let allowedAddresses = app.allowedLinks.links.map(\.address) + [app.allowedLinks.search].compactMap(\.self)
            #expect(
                !allowedAddresses.isEmpty
                    && allowedAddresses.allSatisfy { feeds.appOrSite(covering: address($0)) == nil }, "\(app)")
        }
    }

    @Test func internationalizedSiteIsDisplayedInUnicode() {
        #expect(
            plan(.evening, apps: []) { $0.sites = [domain("bücher.example")] }.firstRule.appsText == "bücher.example"
        )
    }

    @Test func webAddressIgnoresEmptyPort() { #expect(WebAddress("https://x.com:/home")?.host == "x.com") }

    @Test func catalogDomainAsSiteExcludesSignInHost() {
        let rules = plan(.evening, apps: []) { $0.sites = [domain("youtube.com")] }.firstRule
        #expect(rules.appOrSite(covering: address("m.youtube.com")) == .site(domain("youtube.com")))
        #expect(rules.appOrSite(covering: address("accounts.youtube.com")) == nil)
    }
}
