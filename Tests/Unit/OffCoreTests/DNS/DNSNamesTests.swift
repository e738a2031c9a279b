import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffDesktop
@testable import OffRules

extension TestApp {
    var names: DNSNames { DNSNames(gate: managers.gate.current, at: now) }

    fileprivate func lookUp(_ host: String) -> String { String("\(names.evaluateHost(on: host))".prefix { $0 != "(" }) }
}

@MainActor @Suite struct DNSNamesTests {
    @Test(arguments: [
        ("10:00", "api16.tiktokv.com", "closed"),
        ("10:00", "scontent.cdninstagram.com", "closed"),
        ("10:00", "api.instagram.com", "closed"),
        ("19:30", "scontent.cdninstagram.com", "open"),
        ("10:00", "www.youtube.com", "open"),
        ("23:30", "youtubei.googleapis.com", "closed"),
        ("23:30", "accounts.youtube.com", "open"),
        ("23:30", "maps.googleapis.com", "refused"),
        ("10:00", "www.reddit.com", "open"),
        ("23:30", "www.reddit.com", "closed"),
        ("10:00", "www.news.example", "closed"),
        ("18:00", "www.news.example", "open"),
        ("23:30", "x.com", "open"),
        ("10:00", "nottiktok.com", "refused"),
        ("10:00", "tiktok.com.example", "refused"),
        ("10:00", "", "refused"),
    ])
    func verdictFollowsOwningAppState(time: String, host: String, expected: String) {
        #expect(TestApp(at: "2026-03-18 \(time)", plans: [plan(sixRules)]).lookUp(host) == expected)
    }

    @Test func feedPathAndPauseFirstRulesAreReportedAsGaps() {
        let rules = [
            rule("feeds", .instagram) { ($0.feedsOnly, $0.sites) = ([.instagram], [domain("news.example/sport")]) },
            rule("first", .x) { ($0.boundary, $0.pausesFirst) = (.anytime, true) },
            rule("part", .reddit) { $0.exceptions = [domain("reddit.com/r/swift")] },
        ]
        let app = TestApp(plans: [plan(rules)])
        #expect(
            ["instagram.com", "news.example", "x.com", "redd.it"].map(app.lookUp) == [
                "open", "refused", "open", "open",
            ])
        #expect(app.names.closed.isEmpty)
        #expect(
            app.names.gaps == [
                "Your rule about the feeds of Instagram closes nothing here.",
                "Your rule about news.example/sport closes nothing here.",
                "A rule that leaves a part of Reddit open leaves all of it open here.",
                "No pause comes first here under “first”.",
            ])
    }

    @Test func hostExceptionStaysOpen() {
        let app = TestApp(plans: [plan([rule("main", .youtube) { $0.exceptions = [domain("kids.youtube.com")] }])])
        #expect(["a.kids.youtube.com", "m.youtube.com"].map(app.lookUp) == ["open", "closed"])
    }

    @Test func passOpensAllAppDomainsAndExhaustedLimitClosesThem() throws {
        let app = TestApp(at: "2026-03-18 10:00", plans: [plan(sixRules)])
        #expect(try app.grantPass(at: "tiktok.com") == nil)
        #expect(["tiktokcdn.com", "cdninstagram.com"].map(app.lookUp) == ["open", "closed"])
        app.setClock(to: "2026-03-18 11:00")
        #expect(["tiktokcdn.com", "googlevideo.com"].map(app.lookUp) == ["closed", "open"])
        app.recordUsage(45, at: "youtube.com/watch")
        #expect(app.lookUp("googlevideo.com") == "closed")
    }

    @Test func appDomainsAreUniqueAndExcludeSharedDomains() {
        let all = SocialApp.allCases.flatMap(\.phoneDomains)
        #expect(all.count == Set(all).count)
        #expect(Set(all).isDisjoint(with: ["fbcdn.net", "t.co", "googleapis.com", "appspot.com", "whatsapp.net"]))
    }
}
