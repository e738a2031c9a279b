import OffStorage

/// An importable file format. The raw value is `format` in JSON output and the `source` of imported records.
package enum ImportFormat: String, CaseIterable, Codable, SQLRepresentable, Sendable {
    case backup = "off-backup"
    case chromium = "chromium"
    case firefox = "firefox"
    case safari = "safari"
    case tiktok = "tiktok"
    case youtube = "youtube"
    case instagram = "instagram"
    case activityWatch = "activitywatch"
    case daylio = "daylio"
    case loop = "loop"
    /// Used only in the import history, for an import with several sources.
    case several = "several"

    package var name: String {
        switch self {
        case .backup: "Off backup"
        case .chromium: "Chromium history"
        case .firefox: "Firefox history"
        case .safari: "Safari history"
        case .tiktok: "TikTok export"
        case .youtube: "YouTube history"
        case .instagram: "Instagram export"
        case .activityWatch: "ActivityWatch export"
        case .daylio: "Daylio diary"
        case .loop: "Loop habit"
        case .several: "Several exports"
        }
    }

    /// The singular noun for the items that this format imports.
    package var unit: String {
        switch self {
        case .backup, .several: "record"
        case .daylio: "daily mood"
        case .loop: "day"
        default: "session"
        }
    }
}
