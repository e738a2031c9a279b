/// The domains, feeds and exempt URLs of every app. The gate, the extension and the importers all use this catalogue.
extension SocialApp {
    package var entry: CatalogueEntry {
        switch self {
        case .instagram: .instagram
        case .tiktok: .tiktok
        case .x: .x
        case .facebook: .facebook
        case .youtube: .youtube
        case .reddit: .reddit
        case .snapchat: .snapchat
        case .threads: .threads
        case .linkedin: .linkedin
        case .pinterest: .pinterest
        case .bluesky: .bluesky
        case .twitch: .twitch
        case .tumblr: .tumblr
        }
    }
}

extension CatalogueEntry {
    fileprivate static let instagram = Self(
        "Instagram", feedsName: "the feed, Reels, Explore and Stories",
        domains: "instagram.com ig.me instagr.am",
        frontEnds: "kittygr.am kittygram.irelephant.net ig.opnxng.com proxigram.privacyredirect.com imginn.com",
        exempt: "api. help. accountscenter. l. /oauth /accounts /challenge",
        nonFeeds: "/direct ig.me /explore/search",
        feeds: "/ /reels /reel /explore /stories")

    fileprivate static let tiktok = Self(
        "TikTok", feedsName: "For You, Following, Explore and videos",
        domains: "tiktok.com",
        frontEnds: "proxitok.pabloferreiro.es proxitok.pussthecat.org tok.artemislena.eu tt.opnxng.com",
        exempt: "developers. ads. support. /v2/auth /login /tiktokstudio",
        nonFeeds: "/messages",
        feeds: "/ /following /foryou /explore /live /@*/video")

    fileprivate static let x = Self(
        "X", feedsName: "the timeline and Explore",
        domains: "x.com twitter.com tweetdeck.com",
        frontEnds: """
            xcancel.com nitter.net nitter.poast.org nitter.privacyredirect.com nitter.space nitter.tiekoetter.com
            nitter.catsarch.com lightbrd.com
            """,
        exempt: "api. developer. publish. docs. help. platform. /i/oauth2 /i/redirect /i/flow/login /login",
        nonFeeds: "/messages /i/chat",
        feeds: "/ /home /explore")

    fileprivate static let facebook = Self(
        "Facebook", feedsName: "the feed, Reels, Watch and Stories",
        domains: "facebook.com fb.com fb.me fb.watch messenger.com m.me",
        exempt: """
            developers. graph. business. accountscenter. /dialog /v*/dialog /plugins /l.php /login /login.php
            /checkpoint /two_step_verification /privacy/consent /marketplace
            """,
        nonFeeds: "messenger.com m.me /messages /watch/search /watch/saved",
        feeds: "/ /home.php /reel /reels /watch /groups/feed /gaming /stories")

    fileprivate static let youtube = Self(
        "YouTube", feedsName: "Shorts and the home page",
        domains: "youtube.com youtu.be youtube-nocookie.com "
            + makeCountryDomains(
                of: "youtube",
                """
                ae at be bg ca ch cl co cz de dk ee es fi fr gr hk hr hu ie in is it jp kr lt lu lv ma mx my ng nl no pe
                ph pk pl pt ro rs ru sa se sg si sk ua vn co.id co.il co.in co.jp co.kr co.nz co.th co.uk co.za com.ar
                com.au com.br com.co com.eg com.hk com.mx com.my com.ng com.ph com.pk com.sg com.tr com.tw com.ua
                """),
        frontEnds: "yewtu.be inv.nadeko.net invidious.nerdvpn.de piped.video piped.private.coffee tube.cadence.moe",
        exempt: "accounts. consent. music. studio. tv. /signin /redirect",
        feeds: "/ /shorts /feed/trending /feed/explore /feed/popular /feed/recommended /gaming /@*/shorts")

    fileprivate static let reddit = Self(
        "Reddit", feedsName: "the front page, All and Popular",
        domains: "reddit.com redd.it reddit.app.link",
        frontEnds: """
            safereddit.com redlib.catsarch.com redlib.perennialte.ch redlib.r4fo.com red.artemislena.eu
            redlib.privacyredirect.com redlib.nadeko.net redlib.privadency.com
            """,
        exempt: "oauth. out. developers. i.redd.it preview.redd.it /api/v1/authorize /login /dev/api",
        nonFeeds: "chat. /chat /message /r/*/search /r/*/comments",
        feeds: "/ /r/all /r/popular /best /hot /new /top /rising")

    fileprivate static let snapchat = Self(
        "Snapchat", feedsName: "Spotlight, Discover and Stories",
        domains: "snapchat.com",
        exempt: "accounts.",
        nonFeeds: "web. /web",
        feeds: "/spotlight /discover story.")

    fileprivate static let threads = Self(
        "Threads", feedsName: "For You and Following",
        domains: "threads.com threads.net",
        exempt: "graph. /oauth /login",
        nonFeeds: "/messages",
        feeds: "/ /for_you /following")

    fileprivate static let linkedin = Self(
        "LinkedIn", feedsName: "the feed",
        domains: "linkedin.com linkedin.cn linkedin.at",
        exempt: "developer. /oauth /learning /login /uas /checkpoint /jobs /developers",
        nonFeeds: "/messaging /feed/update",
        feeds: "/ /feed")

    fileprivate static let pinterest = Self(
        "Pinterest", feedsName: "the home feed, Ideas and Today",
        domains: "pinterest.com pin.it "
            + makeCountryDomains(
                of: "pinterest",
                """
                at be ca ch cl co de dk ec es fr hu id ie in it jp kr mx nl nz pe ph pt ru se th tw uk vn co.at co.in
                co.kr co.nz co.uk com.au com.bo com.ec com.mx com.pe com.py com.uy com.vn
                """),
        exempt: "api. developers. help. assets. /oauth /login",
        feeds: "/ /ideas /today")

    fileprivate static let bluesky = Self(
        "Bluesky", feedsName: "the home page and feeds",
        domains: "bsky.app",
        exempt: "docs.",
        nonFeeds: "/messages embed.",
        feeds: "/ /feeds /profile/*/feed /video-feed")

    fileprivate static let twitch = Self(
        "Twitch", feedsName: "the home page and Browse",
        domains: "twitch.tv",
        frontEnds: "safetwitch.drgns.space safetwitch.privacyredirect.com safetwitch.adminforge.de ttv.vern.cc",
        exempt: "id. auth. dev. dashboard. help. /login /activate",
        nonFeeds: "player. embed. /directory/following",
        feeds: "/ /directory")

    fileprivate static let tumblr = Self(
        "Tumblr", feedsName: "the dashboard, Explore and tags",
        domains: "tumblr.com tmblr.co",
        exempt: "api. help. /oauth /oauth2 /login /docs",
        feeds: "/ /dashboard /explore /tagged")

    private static func makeCountryDomains(of name: String, _ suffixes: String) -> String {
        suffixes.split(whereSeparator: \.isWhitespace).map { "\(name).\($0)" }.joined(separator: " ")
    }
}
