import OffRules

/// A program whose windows ActivityWatch recorded. Names vary by platform: `chrome.exe`, `Google Chrome`,
/// `org.mozilla.firefox`, `com.burbn.instagram`.
struct ActivityProgram {
    /// Maps each browser name that the extension reports to the matching program names.
    private static let browsers: [String: Set<String>] = [
        "chrome": ["chrome", "chromium", "arc", "helium", "thorium"],
        "firefox": ["firefox", "librewolf", "waterfox", "floorp", "nightly", "zen", "navigator"],
        "edge": ["edge", "msedge"], "opera": ["opera", "operagx"], "brave": ["brave"], "vivaldi": ["vivaldi"],
        "yandex": ["yandex"], "safari": ["safari"], "orion": ["orion"],
    ]

    /// The iOS and Android identifiers and the alternative names of each app.
    private static let aliases: [SocialApp: Set<String>] = [
        .instagram: ["com.burbn.instagram", "com.instagram.android", "com.instagram.lite"],
        .tiktok: [
            "com.zhiliaoapp.musically", "com.zhiliaoapp.musically.go", "com.ss.iphone.ugc.ame",
            "com.ss.android.ugc.trill",
        ],
        .x: ["com.atebits.tweetie2", "com.twitter.android", "twitter"],
        .facebook: ["com.facebook.facebook", "com.facebook.katana", "com.facebook.lite"],
        .youtube: ["com.google.ios.youtube", "com.google.android.youtube"],
        .reddit: ["com.reddit.reddit", "com.reddit.frontpage"],
        .snapchat: ["com.toyopagroup.picaboo", "com.snapchat.android"],
        .threads: ["com.burbn.barcelona", "com.instagram.barcelona"],
        .linkedin: ["com.linkedin.linkedin", "com.linkedin.android"], .pinterest: ["com.pinterest"],
        .bluesky: ["xyz.blueskyweb.app"], .twitch: ["tv.twitch", "tv.twitch.android.app"],
        .tumblr: ["com.tumblr.tumblr", "com.tumblr"],
    ]

    let app: SocialApp?
    private let words: Set<String>
    var windows: [Range<Int>] = []
    /// The `titleKey` of each window title.
    var titles: Set<Int> = []

    init(_ name: String) {
        let words = Self.words(in: name)
        self.words = Set(words)
        app = SocialApp(rawValue: words.joined()) ?? Self.aliases.first { $0.value.contains(name.lowercased()) }?.key
    }

    static func words(in name: String) -> [String] {
        name.lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init).filter { $0 != "exe" }
    }

    /// Hashes `title` up to the first dash, so that a tab title matches a window title that appends the browser name.
    static func titleKey(_ title: String) -> Int {
        var hasher = Hasher()
        for byte in title.utf8.prefix(while: { $0 != UInt8(ascii: "-") && $0 != 0xE2 }) where byte > 32 {
            hasher.combine(byte | 32)
        }
        return hasher.finalize()
    }

    /// Returns the `programs` in which the tabs of `bucket` were open.
    static func findBrowsers(of bucket: ActivityBucket, among programs: [ActivityProgram]) -> [ActivityProgram] {
        let name = bucket.browserName
        let browserNames = name.map { browsers[$0] ?? [$0] } ?? Set(browsers.values.joined())
        // The extension reports "chrome" in most Chromium-based browsers.
        let chromiumNames: Set<String> =
            name == "chrome" ? ["edge", "msedge", "opera", "operagx", "brave", "vivaldi", "yandex"] : []
        let matches = programs.filter { $0.is(browserNames) || ($0.is(chromiumNames) && $0.showsTabs(of: bucket)) }
        guard matches.isEmpty else { return matches }
        return programs.filter { program in
            program.is(chromiumNames)
                ? program.titles.isEmpty || bucket.titles.isEmpty
                : !browsers.values.contains(where: program.is) && program.showsTabs(of: bucket)
        }
    }

    private func `is`(_ names: Set<String>) -> Bool { !words.isDisjoint(with: names) }

    /// Returns whether at least half of the window titles match tab titles in `bucket`.
    private func showsTabs(of bucket: ActivityBucket) -> Bool {
        !titles.isEmpty && titles.count(where: bucket.titles.contains) * 2 >= titles.count
    }
}
