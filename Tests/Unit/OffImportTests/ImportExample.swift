import Foundation

/// A small sample file of each import format, including that format's edge cases.
enum ImportExample: CaseIterable {
    case backup, chromium, firefox, safari, tiktok, youtube, instagram, activityWatch
    case chromeTakeout, safariExport, tiktokText, youtubePage, instagramPage
    case daylioCSV, daylioBackup, loopCSV, loopDatabase

    /// The Unix time of 2 March 2026, 12:00 UTC.
    static let start = 1_772_452_800

    func data(on fixture: ImportFileFixture) throws -> Data {
        switch self {
        case .backup: Data(Self.backupJSON.utf8)
        case .chromium: try fixture.database(Self.chromiumScript)
        case .firefox: try fixture.database(Self.firefoxScript)
        case .safari: try fixture.database(Self.safariScript)
        case .tiktok: Data(Self.tiktokJSON.utf8)
        case .youtube: Data(Self.youtubeJSON.utf8)
        case .instagram: Data(Self.instagramJSON.utf8)
        case .activityWatch: Data(Self.activityWatchJSON.utf8)
        case .chromeTakeout: Data(Self.chromeJSON.utf8)
        case .safariExport: Data(Self.safariJSON.utf8)
        case .tiktokText: Data(Self.tiktokLines.utf8)
        case .youtubePage: Data(Self.youtubeHTML.utf8)
        case .instagramPage: try fixture.zip(["ads_and_topics/posts_viewed.html": Data(Self.instagramHTML.utf8)])
        case .daylioCSV: Data(Self.daylioText.utf8)
        case .daylioBackup:
            try fixture.zip([
                "backup.daylio": Data(Self.daylioJSON.utf8).base64EncodedData(options: .lineLength76Characters)
            ])
        case .loopCSV:
            try fixture.zip([
                "Habits.csv": Data(Self.loopHabits.utf8),
                "001 Read/Checkmarks.csv": Data("2026-03-05,-1\n2026-03-04,3\n2026-03-03,0\n2026-03-02,2\n".utf8),
                "002 Read/Checkmarks.csv": Data(
                    "Date,Value,Notes\n2026-03-03,YES_AUTO,\"a, b\"\n2026-03-02,YES_MANUAL,\n".utf8),
                "003 Minutes/Checkmarks.csv": Data("Date,Value,Notes\n2026-03-03,45000,\n2026-03-02,NO,\n".utf8),
            ])
        case .loopDatabase: try fixture.database(Self.loopScript)
        }
    }

    private static let backupJSON = """
        {"format": "off-backup", "version": 1, "moods": [{"day": "2026-03-02", "value": 3.5, "source": "daylio"}],
         "checkIns": [{"day": "2026-03-02", "adherence": "yes", "ratings": {"focus": 6}, "updatedAt": "2026-03-02T20:15:00Z"}]}
        """

    static let chromiumScript = """
        CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT);
        CREATE TABLE visits (id INTEGER PRIMARY KEY, url INTEGER, visit_time INTEGER, transition INTEGER, visit_duration INTEGER);
        CREATE TABLE context_annotations (visit_id INTEGER PRIMARY KEY, total_foreground_duration INTEGER);
        INSERT INTO urls VALUES (1, 'https://www.reddit.com/r/a'), (2, 'https://www.netflix.com/'), (3, 'https://x.com/home'),
            (4, 'https://l.facebook.com/l.php?u=1'), (5, 'https://music.youtube.com/'), (6, 'https://news.example.org/a');
        INSERT INTO visits VALUES
            (1, 1, 0, 0x30000000, 9000000000), (2, 1, 10, 0x30000000, 0), (3, 1, 20, 0x30000000, 0),
            (4, 1, 1000, 0x10000000, 0), (5, 1, 2000, 0x30000003, 0), (6, 1, 3000, 0x30000000, 0),
            (7, 2, 0, 0x30000000, 0), (8, 3, 4000, -1610612735, 0), (9, 4, 0, 0x30000000, 0), (10, 5, 0, 0x30000000, 0),
            (11, 6, 5000, 0x30000000, 0);
        UPDATE visits SET visit_time = (visit_time + \(start) + 11644473600) * 1000000;
        INSERT INTO context_annotations VALUES (1, 60000000), (2, 40000000), (3, -1), (6, 0);
        """

    private static let firefoxScript = """
        CREATE TABLE moz_places (id INTEGER PRIMARY KEY, url TEXT);
        CREATE TABLE moz_historyvisits (id INTEGER PRIMARY KEY, from_visit INTEGER, place_id INTEGER, visit_date INTEGER, visit_type INTEGER);
        CREATE TABLE moz_places_metadata (place_id INTEGER, created_at INTEGER, total_view_time INTEGER);
        INSERT INTO moz_places VALUES (1, 'https://fb.me/a'), (2, 'https://example.org/'), (3, 'https://bsky.app/');
        INSERT INTO moz_historyvisits VALUES (1, 0, 1, 0, 1), (2, 1, 2, 1, 5), (3, 0, 3, 100, 2), (4, 0, 3, 2000, 8), (5, 0, 3, 4000, 1);
        UPDATE moz_historyvisits SET visit_date = (visit_date + \(start)) * 1000000;
        INSERT INTO moz_places_metadata VALUES (3, (\(start) + 101) * 1000, 7000);
        """

    private static let safariScript = """
        CREATE TABLE history_items (id INTEGER PRIMARY KEY, url TEXT);
        CREATE TABLE history_visits (id INTEGER PRIMARY KEY, history_item INTEGER, visit_time REAL, redirect_destination INTEGER);
        INSERT INTO history_items VALUES (1, 'https://www.instagram.com/');
        INSERT INTO history_visits VALUES (1, 1, -50, 2), (2, 1, 0, NULL), (3, 1, 300, NULL), (4, 1, 601, NULL);
        UPDATE history_visits SET visit_time = visit_time + \(start) - 978307200;
        """

    static let tiktokJSON = """
        {"Direct Messages": {"Chat": [{"Date": "2026-03-02 15:00:00", "Content": "a \\"quoted\\" caf\\u00e9"}]},
         "Your Activity": {"Like List": {"ItemFavoriteList": [{"date": "2026-03-02 16:00:00"}]},
          "Video Browsing History": {"VideoList": [
           {"Date": "2026-03-02 12:02:00 UTC"}, {"Date": "soon"}, {"Date": "2026-03-02 12:00:00", "Link": null}]}}}
        """

    static let youtubeJSON = """
        [{"header": "YouTube", "title": "a", "titleUrl": "https://www.youtube.com/watch?v\\u003da", "time": "2026-03-02T12:00:00.000Z"},
         {"header": "YouTube", "title": "removed", "time": "2026-03-02T12:01:00Z"},
         {"header": "YouTube", "title": "b", "titleUrl": "https://www.youtube.com/watch?v=b", "details": [{"name": "Ads"}], "time": "2026-03-02T13:00:00Z"},
         {"header": "YouTube Music", "title": "c", "titleUrl": "https://www.youtube.com/watch?v=c", "time": "2026-03-02T14:00:00Z"},
         {"header": "YouTube", "title": "d", "titleUrl": "https://www.youtube.com/results?q=/watch", "time": "2026-03-02T15:00:00Z"}]
        """

    static let instagramJSON = """
        {"impressions_history_posts_seen": [
         {"string_map_data": {"Tijd": {"timestamp": \(start)}, "Auteur": {"value": "a", "timestamp": 0}}},
         {"string_map_data": {"Tijd": {"timestamp": 0}}}]}
        """

    static let chromeJSON = """
        {"Browser History": [{"url": "https://www.reddit.com/", "time_usec": \(start)000000, "page_transition": "LINK"},
         {"url": "https://www.youtube.com/", "time_usec": \(start + 30)000000},
         {"url": "https://x.com/", "time_usec": \(start)000000, "page_transition": "AUTO_SUBFRAME"}]}
        """

    private static let safariJSON = """
        {"metadata": {"browser_name": "Safari", "data_type": "history"}, "history": [
         {"url": "https://x.com/a", "time_usec": \(start)000000, "destination_url": "https://example.org/"},
         {"url": "https://www.reddit.com/", "time_usec": \(start + 5)000000, "visit_count": 9}]}
        """

    static let tiktokLines = """
        Datum: 2026-03-02 12:02:00 UTC
        Link: https://www.tiktokv.com/share/video/2/

        Datum: straks
        Link: https://www.tiktokv.com/share/video/3/

        Datum: 2026-03-02 12:00:00
        Link: https://www.tiktokv.com/share/video/1/

        """

    static let youtubeHTML = takeoutPage([
        takeoutRow("Mar 2, 2026, 1:00:00\u{202F}PM CET"),
        takeoutRow("Mar 2, 2026, 1:01:00\u{202F}PM CET", link: nil),
        takeoutRow("Mar 2, 2026, 2:00:00\u{202F}PM CET", details: "<b>Details:</b><br>&emsp;From Google Ads<br>"),
        takeoutRow("Mar 2, 2026, 3:00:00\u{202F}PM CET", product: "YouTube Music"),
        takeoutRow("Mar 2, 2026, 4:00:00\u{202F}PM CET", link: "results?search_query=a"), takeoutRow("soon"),
    ])

    static func takeoutPage(_ rows: [String]) -> String {
        "<html><head><style>.mdl-grid{}</style></head><body><div class=\"mdl-grid\">\(rows.joined())</div></body></html>"
    }

    static func takeoutRow(
        _ time: String, product: String = "YouTube", link: String? = "watch?v=a", details: String = ""
    ) -> String {
        let title =
            link.map { "<a href=\"https://www.youtube.com/\($0)\">1 Jan 2020, 10:00 &amp; after</a>" } ?? "a video"
        return """
            <div class="outer-cell mdl-cell"><div class="mdl-grid">
            <div class="header-cell"><p class="mdl-typography--title">\(product)<br></p></div>
            <div class="content-cell mdl-typography--body-1">Watched&nbsp;\(title)<br>\(time)<br></div>
            <div class="content-cell mdl-typography--text-right"></div>
            <div class="content-cell mdl-typography--caption"><b>Products:</b><br>&emsp;YouTube<br>\(details)
            <b>Why is this here?</b><br>See <a href="https://myaccount.google.com/">here</a>.</div></div></div>
            """
    }

    /// Contains a row in the old layout, a row in the new layout with a date-like caption, and a row without a time.
    private static let instagramHTML = """
        <html><body><aside><time>Monday, March 9, 2026 at 8:00 PM UTC</time></aside><main>
        <div><table><tr><td>Autore<div>a</div></td></tr><tr><td>Ora</td><td>mar 02, 2026 4:00 am</td></tr></table></div>
        <div><table><tr><td>Jan 01, 2026 9:00 am</td><td><table><tr><td>b</td></tr></table></td></tr></table>
        <div class="_3-94 _a6-o">مارس ٠٢, ٢٠٢٦ ٤:٠٢ ص</div></div>
        <div><table><tr><td>Autore</td></tr></table></div></main></body></html>
        """

    private static let activityWatchJSON = """
        {"buckets": {
         "aw-watcher-web-firefox": {"hostname": "unknown", "events": [
           {"timestamp": "2026-03-02T12:00:00Z", "duration": 100, "data": {"url": "https://reddit.com/", "audible": false}},
           {"timestamp": "2026-03-02T12:01:40+00:00", "duration": 100, "data": {"url": "https://youtu.be/a", "audible": true}}],
          "type": "web.tab.current"},
         "window": {"type": "currentwindow", "hostname": "a", "events": [
           {"timestamp": "2026-03-02T12:00:00Z", "duration": 20, "data": {"app": "chrome.exe"}},
           {"timestamp": "2026-03-02T12:00:20Z", "duration": 130, "data": {"app": "org.mozilla.firefox"}}]},
         "afk": {"type": "afkstatus", "hostname": "a", "events": [
           {"timestamp": "2026-03-02T12:00:00Z", "duration": 60, "data": {"status": "not-afk"}},
           {"timestamp": "2026-03-02T12:01:00Z", "duration": 500, "data": {"status": "afk"}}]}}}
        """

    static let daylioText = """
        full_date,date,weekday,time,mood,activities,note_title,note
        2026-03-13,13 March,Friday,12:46 am,rad,"a | b",,"one, ""two""
        three"
        2026-03-02,2 March,Monday,9:05,Tired ,,,café

        """

    static let daylioJSON = """
        {"version": 15, "dayEntries": [{"year": 2026, "month": 0, "day": 31, "hour": 21, "minute": 30, "mood": 7},
          {"year": 2026, "month": 1, "day": 1, "hour": 9, "minute": 0, "mood": 99}],
         "customMoods": [{"id": 7, "custom_name": "fine", "mood_group_id": 2}]}
        """

    private static let loopHabits = """
        Position,Name,Type,FrequencyNumerator,FrequencyDenominator,Target Type,Target Value
        001,Read,YES_NO,1,1,,
        002,Read,YES_NO,1,2,,
        003,Minutes,NUMERICAL,1,1,AT_MOST,30.0
        """

    private static let loopScript = """
        CREATE TABLE Habits (id INTEGER PRIMARY KEY, name TEXT, freq_num INTEGER, freq_den INTEGER);
        CREATE TABLE Repetitions (id INTEGER PRIMARY KEY, habit INTEGER, timestamp INTEGER);
        INSERT INTO Habits VALUES (0, 'Walk', 2, 3);
        INSERT INTO Repetitions (habit, timestamp) VALUES (0, 0), (0, 1), (0, 4), (0, 5), (0, 6), (0, 9);
        UPDATE Repetitions SET timestamp = (\(start) - 43200 + timestamp * 86400) * 1000;
        """
}
