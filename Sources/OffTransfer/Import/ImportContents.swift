import OffCore
import OffFoundation
import OffRules
import OffStorage

/// The parsed contents of a file, before merging. It contains no URLs, titles or notes from other apps.
package struct ImportContents: Equatable, Sendable {
    package enum Payload: Equatable, Sendable {
        case backup(Records)
        case use([UsageTrack])
        case moods([MoodEntry])
        case habits([Habit])
    }

    /// The data from one app. An archive may contain several sources.
    package struct Source: Equatable, Sendable {
        package let format: ImportFormat
        package let payload: Payload
        /// A clause that explains an empty payload, such as "this TikTok export has no watch history", or `nil` if it
        /// has data.
        package let emptyReason: String?

        package init(_ format: ImportFormat, _ payload: Payload, emptyReason: String? = nil) {
            self.format = format
            self.payload = payload
            self.emptyReason = emptyReason
        }
    }

    package let sources: [Source]
    package let skipped: [SkippedRow]
    /// Messages about ignored content and about how times were interpreted.
    package let notes: [String]

    package init(sources: [Source], skipped: [SkippedRow] = [], notes: [String] = []) {
        self.sources = sources
        self.skipped = skipped
        self.notes = notes
    }

    package init(_ format: ImportFormat, _ payload: Payload) { self.init(sources: [Source(format, payload)]) }

    package var tracks: [UsageTrack] {
        sources.flatMap { if case .use(let tracks) = $0.payload { tracks } else { [UsageTrack]() } }
    }
}

/// A part of a file that could not be imported.
package struct SkippedRow: Hashable, Codable, Sendable {
    private enum CodingKeys: String, CodingKey {
        case location = "where"
        case reason = "why"
    }

    package let location: String
    package let reason: String

    package init(_ location: String, _ reason: String) {
        self.location = location
        self.reason = reason
    }
}

/// The usage intervals of one app from one source.
package struct UsageTrack: Equatable, Sendable {
    package let app: AppOrSite
    package let source: ImportFormat
    package let isEstimated: Bool
    package let time: TimeSet

    package init(app: AppOrSite, source: ImportFormat, isEstimated: Bool, time: TimeSet) {
        self.app = app
        self.source = source
        self.isEstimated = isEstimated
        self.time = time
    }
}

/// One entry of a mood tracker, with its local date and time.
package struct MoodEntry: Equatable, Sendable {
    package static let levels = 1...5

    package let date: Day
    package let time: ClockTime?
    package let name: String
    /// A level from 1 (worst) to 5, or `nil` if the file has none.
    package let level: Int?

    package init(date: Day, time: ClockTime?, name: String, level: Int?) {
        self.date = date
        self.time = time
        self.name = name
        self.level = level
    }
}

/// A habit from another tracker. A day without data has no mark.
package struct Habit: Equatable, Sendable {
    package enum Mark: Sendable {
        case done, missed, rest
    }

    package var name: String
    /// The mark of each day, or `nil` if the habit is numeric and the file omits its target.
    package let marks: [Day: Mark]?

    package init(name: String, marks: [Day: Mark]?) {
        self.name = name
        self.marks = marks
    }
}
