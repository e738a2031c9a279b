import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage
import OffTransfer
import Testing

@testable import OffImport

struct FormatReaderTests {
    private let fixture: ImportFileFixture

    init() throws { fixture = try ImportFileFixture() }

    private func read(_ example: ImportExample) throws -> ImportContents { try fixture.read(example.data(on: fixture)) }

    @Test func chromiumUsesForegroundTimeAndSkipsRedirectsFramesAndExemptPages() throws {
        #expect(try read(.chromium).usageIntervals == ["reddit 0+100", "x 4000~30"])
    }

    @Test func browserExportsSkipFramesAndRedirects() throws {
        #expect(try read(.chromeTakeout).usageIntervals == ["reddit 0~30", "youtube 30~30"])
        #expect(try read(.safariExport).usageIntervals == ["reddit 5~30"])
    }

    @Test func takeoutHTMLMatchesJSON() throws {
        let contents = try read(.youtubePage)
        #expect(contents.usageIntervals == ["youtube 0~90"])
        #expect(contents.skipped == [SkippedRow("row 6", "“soon” is not a date and time")])
        #expect(contents.notes == ["Adverts, music, posts and searches do not count as watching: 3 rows."])
    }

    @Test func instagramHTMLUsesUTCMinusEight() throws {
        let contents = try read(.instagramPage)
        #expect(contents.usageIntervals == ["instagram 0~150"])
        #expect(contents.skipped == [SkippedRow("row 3", "it has no time")])
    }

    @Test func instagramReadsStoriesAndFormattedTimes() throws {
        let stories = #"[{"timestamp": \#(ImportExample.start + 900), "label_values": []}]"#
        let videos = """
            {"impressions_history_videos_watched": [{"string_map_data": {"Zeit": {"timestamp": 0,
             "value": "M\\u00c3\\u00a4r 02, 2026, 4:00 AM"}, "Autor": {"value": "a"}}}]}
            """
        let archive = try fixture.zip(["stories_viewed.json": Data(stories.utf8), "a.json": Data(videos.utf8)])
        #expect(try fixture.read(archive).usageIntervals == ["instagram 0~30", "instagram 900~30"])
    }

    @Test func tiktokTextIsLanguageIndependentAndExcludesLikes() throws {
        let text = Data(ImportExample.tiktokLines.utf8)
        #expect(try fixture.read(text).usageIntervals == ["tiktok 0~150"])
        #expect(try fixture.read(text).skipped.map(\.location) == ["video 2"])
        let likes = try fixture.read(fixture.zip(["TikTok/Like List.txt": text]))
        #expect(likes.usageIntervals.isEmpty)
        #expect(likes.sources.first?.emptyReason?.hasPrefix("this TikTok export has no watch history") == true)
    }

    /// Each case has one minute in `window`, while the Chrome watcher reports a Reddit tab titled "Front page".
    @Test(arguments: [
        (#""app": "Helium""#, "reddit"), (#""app": "Dia", "title": "Front page""#, "reddit"),
        (#""app": "msedge.exe", "title": "Front page - Microsoft Edge""#, "reddit"),
        (#""app": "msedge.exe", "title": "Mail - Microsoft Edge""#, nil), (#""app": "Code", "title": "a.c""#, nil),
        (#""app": "Safari", "title": "Front page""#, nil), (#""app": "Safari", "url": "https://x.com/""#, "x"),
        (#""app": "X4.exe""#, nil), (#""app": "com.burbn.instagram""#, "instagram"),
        (#""app": "Bluesky Social", "package": "xyz.blueskyweb.app""#, "bluesky"),
    ])
    func activityWatchMapsWindowToApp(window: String, app: String?) throws {
        let minute = #""timestamp": "2026-03-02T12:00:00Z", "duration": 60"#
        let export = """
            {"buckets": {"window": {"type": "currentwindow", "events": [{\(minute), "data": {\(window)}}]},
             "aw-watcher-web-chrome_pc": {"type": "web.tab.current", "events": [
              {\(minute), "data": {"url": "https://reddit.com/", "title": "Front page"}}]}}}
            """
        #expect(try fixture.read(export).usageIntervals == app.map { ["\($0) 0+60"] } ?? [])
    }

    @Test func monthlyHabitIsDueOncePerCalendarMonth() throws {
        var habit = LoopHabit(name: "Tidy", frequency: (1, 30))
        for month in 1...12 { habit.values[try #require(Day(year: 2025, month: month, day: 1))] = 2 }
        habit.addDaysNotDue()
        #expect(habit.values.count == 365)
    }

    @Test func weeklyTargetIsMissedOnlyInWeekBelowTarget() throws {
        let monday = try #require(Day("2026-03-02"))
        var habit = LoopHabit(name: "Walk", frequency: (1, 7), isNumeric: true, target: (3, false))
        for day in [0, 2, 4, 14, 25] { habit.values[monday + day] = 1000 }
        #expect(
            ImportContents(.loop, LoopHabit.makePayload([habit])).habitMarks
                == ["Walk: 2 done, 3 rest, 4 done, 5 rest, 6 done, 7 rest, 8 rest, 16 missed, 27 rest"])
    }

    @Test func indentedDaylioBackupIsParsed() throws {
        let json = "{\n  " + ImportExample.daylioJSON.dropFirst()
        let backup = try fixture.zip(["backup.daylio": Data(json.utf8).base64EncodedData()])
        #expect(try fixture.read(backup).moodEntries == ["2026-01-31 21:30 4"])
    }

    #if os(Linux)
        @Test(arguments: [
            (".var/app/com.brave.Browser/config/BraveSoftware/Brave-Browser/Default/History", "Brave Flatpak"),
            ("snap/brave/current/.config/BraveSoftware/Brave-Browser/Default/History", "Brave Snap"),
            (".var/app/org.chromium.Chromium/config/chromium/Default/History", "Chromium Flatpak"),
            (".var/app/com.microsoft.Edge/config/microsoft-edge/Default/History", "Edge Flatpak"),
            (".var/app/org.mozilla.firefox/config/mozilla/firefox/a/places.sqlite", "Firefox Flatpak"),
            (".var/app/app.zen_browser.zen/.zen/a/places.sqlite", "Zen Flatpak"), (".config/opera/History", "Opera"),
            (".zen/a/places.sqlite", "Zen"), (".config/zen/a/places.sqlite", "Zen"),
            (".librewolf/a/places.sqlite", "LibreWolf"),
        ])
        func browserFinderLocatesProfile(path: String, name: String) throws {
            let file = fixture.directory.appending(path: path)
            try FileManager.default.createDirectory(
                at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
            try Data().write(to: file)
            #expect(BrowserFinder(environment: ["HOME": fixture.directory.path]).findProfiles().map(\.name) == [name])
        }
    #endif

    @Test func importIncludesPlanSites() throws {
        fixture.plan.sites = try [Site](typed: "example.org")
        #expect(try read(.chromium).usageIntervals.first == "example.org 5000~30")
    }

    @Test func lockedDatabaseIsReadWithWALAndLeftUnmodified() throws {
        let file = fixture.directory.appending(path: "History")
        let browser = try Database(path: file.path)
        try browser.execute(
            script: "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;" + ImportExample.chromiumScript)
        func files() throws -> [Data] { try ["", "-wal"].map { try Data(contentsOf: URL(filePath: file.path + $0)) } }
        let before = try files()
        #expect(try fixture.read(file).usageIntervals == ["reddit 0+100", "x 4000~30"])
        #expect(try files() == before)
        withExtendedLifetime(browser) {}
    }

    @Test func firefoxSkipsRedirectSourcesAndEstimatesUntimedVisits() throws {
        #expect(try read(.firefox).usageIntervals == ["bluesky 101+7", "bluesky 4000~30"])
    }

    @Test func visitsWithinFiveMinutesMergeIntoOneInterval() throws {
        #expect(try read(.safari).usageIntervals == ["instagram 0~330", "instagram 601~30"])
    }

    @Test func tiktokReadsOnlyViewsAndReportsInvalidRows() throws {
        let contents = try read(.tiktok)
        #expect(contents.usageIntervals == ["tiktok 0~150"])
        #expect(contents.skipped.map(\.location) == ["video 2"])
    }

    @Test func youtubeExcludesAdsMusicAndSearches() throws {
        #expect(try read(.youtube).usageIntervals == ["youtube 0~90"])
    }

    @Test func instagramReadsBothJSONSchemas() throws {
        #expect(try read(.instagram).usageIntervals == ["instagram 0~30"])
        #expect(try read(.instagram).skipped == [SkippedRow("row 2", "it has no time")])
        let newer = #"[{"timestamp": \#(ImportExample.start + 5), "label_values": []}]"#
        #expect(try fixture.read(newer).usageIntervals == ["instagram 5~30"])
    }

    @Test func tabCountsOnlyWhenFocusedAndActiveOrAudible() throws {
        #expect(try read(.activityWatch).usageIntervals == ["reddit 20+40", "youtube 100+50"])
    }

    @Test func tabWithoutWindowEventsIsEstimated() throws {
        let tabs = """
            {"buckets": {"web": {"type": "web.tab.current", "events": [
            {"timestamp": "2026-03-02T12:00:00Z", "duration": 9000, "data": {"url": "https://x.com/"}}]}}}
            """
        #expect(try fixture.read(tabs).usageIntervals == ["x 0~30"])
    }

    @Test func daylioBackupUsesZeroBasedMonthsAndInvertedLevels() throws {
        let contents = try read(.daylioBackup)
        #expect(contents.moodEntries == ["2026-01-31 21:30 4"])
        #expect(contents.skipped.map(\.location) == ["entry 2"])
    }

    @Test func ambiguousDefaultMoodNameIsNotResolved() throws {
        func levels(_ names: String...) throws -> [String] {
            try fixture.read("full_date,mood\n" + names.map { "2026-03-02,\($0)\n" }.joined()).moodEntries
                .map { String($0.dropFirst(13)) }
        }
        #expect(try levels("good", "bad", "super") == ["4", "2", "super"])
        #expect(try levels("Bien", "mouais", "super") == ["4", "3", "5"])
        #expect(try levels("super") == ["super"])
    }

    @Test func loopExportReadsNumericAndNamedValuesAndTargets() throws {
        #expect(
            try read(.loopCSV).habitMarks == [
                "Read: 2 done, 3 missed, 4 rest", "Read (2): 2 done, 3 rest", "Minutes: 2 done, 3 missed",
            ])
    }

    @Test func loopDatabaseInfersRestDays() throws {
        #expect(
            try read(.loopDatabase).habitMarks
                == ["Walk: 2 done, 3 done, 4 rest, 5 rest, 6 done, 7 done, 8 done, 9 rest, 11 done"])
    }

    @Test(arguments: [
        "https://www.youtube.com/watch?v=a", "HTTPS://M.YouTube.com./Shorts/1", "https://accounts.youtube.com/a",
        "https://www.youtube.com/Embed/a", "https://www.instagram.com/p/a/embed", "https://www.instagram.com/p/a",
        "https://facebook.com/v19.0/dialog/oauth", "https://facebook.com/videos", "https://x.com.example.org/",
        "https://x.com@example.org/", "https://example.org/?x.com", "https://clips.twitch.tv/embed?a",
        "https://x.com:443#a",
    ])
    func addressClassificationMatchesGateCoverage(text: String) throws {
        var allAppsRule = Rule()
        allAppsRule.apps = SocialApp.allCases
        let covered = TargetIndex([allAppsRule]).target(of: try #require(WebAddress(text)))?.app
        #expect(URLClassifier(plan: Rule()).app(at: text) == covered)
    }
}
