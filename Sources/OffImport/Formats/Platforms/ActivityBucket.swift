import OffRules
import OffTransfer

/// The events of one ActivityWatch watcher, reduced to time ranges.
struct ActivityBucket {
    enum Kind {
        case tabs, windows, presence
    }

    private static let kinds: [String: Kind] = [
        "web.tab.current": .tabs, "currentwindow": .windows, "app": .windows, "afkstatus": .presence,
    ]
    private static let fields: Set = ["url", "title", "audible", "app", "package", "status"]

    let id: String
    private(set) var kind: Kind?
    private(set) var host = ""
    private(set) var isEmpty = true
    /// The time ranges of the tabs or windows that belong to each app.
    private(set) var usage: [AppOrSite: [Range<Int>]] = [:]
    private(set) var audible: [Range<Int>] = []
    private(set) var present: [Range<Int>] = []
    private(set) var programs: [String: ActivityProgram] = [:]
    /// The `ActivityProgram.titleKey` of each tab title.
    private(set) var titles: Set<Int> = []

    /// The browser name in the bucket id, such as "chrome" for `aw-watcher-web-chrome_laptop`.
    var browserName: String? {
        ActivityProgram.words(in: String(id.prefix(256).prefix { $0 != "_" })).drop { $0 != "web" }.dropFirst().first
    }

    init(id: String, json: JSONCursor, context: ImportContext) throws {
        self.id = id
        try json.forEachField { key in
            switch key.lowercased() {
            case "type": kind = try json.readText().flatMap { Self.kinds[$0.matchKey] }
            case "hostname": host = try json.readText() ?? ""
            case "events":
                try json.forEachElement { index in try readEvent(json, at: "\(id), event \(index + 1)", in: context) }
            default: break
            }
        }
        // The bucket type may follow the events in the file, so usage is discarded afterwards.
        if kind != .tabs, kind != .windows { usage = [:] }
    }

    private mutating func readEvent(
        _ json: JSONCursor, at location: @autoclosure () -> String, in context: ImportContext
    ) throws {
        var (timestamp, duration): (String?, Double?) = (nil, nil)
        var data: [String: String] = [:]
        try json.forEachField { key in
            switch key.lowercased() {
            case "timestamp": timestamp = try json.readText()
            case "duration": duration = try json.readNumber()
            case "data":
                try json.forEachField { name in
                    let name = name.lowercased()
                    if Self.fields.contains(name) { data[name] = try json.readText() }
                }
            default: break
            }
        }
        guard let start = context.parseTime(text: timestamp, at: location()),
            let length = context.validateDuration(seconds: duration, atMostDays: 366, at: location())
        else { return }
        isEmpty = false
        let range = start..<(start + length)

        let title = data["title"].flatMap { $0.isEmpty ? nil : ActivityProgram.titleKey($0) }
        // On macOS, a browser window event includes the URL.
        var app = data["url"].flatMap(context.urlClassifier.app)
        for name in [data["package"], data["app"]].compactMap(\.self) {
            let name = name.utf8.count > 256 ? String(name.unicodeScalars.prefix(256)) : name
            if programs[name] == nil {
                try Quota(ImportLimit.programs, "different programs").consume(programs.count + 1)
                programs[name] = ActivityProgram(name)
            }
            programs[name]?.windows.append(range)
            if let title { programs[name]?.titles.insert(title) }
            app = app ?? programs[name]?.app.map(AppOrSite.app)
        }
        if let title, data["app"] == nil { titles.insert(title) }
        if let app {
            usage[app, default: []].append(range)
            if data["audible"]?.lowercased() == "true" { audible.append(range) }
        }
        if data["status"]?.lowercased() == "not-afk" { present.append(range) }
    }
}
