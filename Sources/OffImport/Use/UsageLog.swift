import OffCore
import OffRules
import OffTransfer

/// Collects the usage events of each app and converts them to intervals. Times are milliseconds since 1970.
final class UsageLog {
    /// Events at most this far apart belong to the same session.
    private static let sessionGapMilliseconds = 5 * 60_000
    private static let trailingMilliseconds = 30_000
    /// The maximum delay between the opening of a page and the assumed start of its foreground time.
    private static let maximumDelayMilliseconds = 3_600_000

    private var moments: [AppOrSite: [Int]] = [:]
    private var pages: [AppOrSite: [Range<Int>]] = [:]
    private var measured: [AppOrSite: [Range<Int>]] = [:]

    /// Adds a visit or view of unknown duration.
    func add(moment: Int, in app: AppOrSite) { moments[app, default: []].append(moment) }

    /// Adds a page that was opened at `start` and was in the foreground for a total of `length`.
    func add(pageOpenedAt start: Int, foregroundDuration length: Int, in app: AppOrSite) {
        pages[app, default: []].append(start..<(start + length))
    }

    /// Adds exactly measured intervals.
    func add(_ time: TimeSet, in app: AppOrSite) { measured[app, default: []] += time.ranges }

    func makeTracks(from source: ImportFormat) -> [UsageTrack] {
        Set(moments.keys).union(pages.keys).union(measured.keys).sorted().flatMap { app in
            let measuredTime = TimeSet(Self.serializeRanges(pages[app] ?? []) + (measured[app] ?? []))
            // Browsers attribute in-page navigation to the page, so events near measured time are ignored.
            let isolatedMoments = (moments[app] ?? []).filter {
                !measuredTime.overlaps(($0 - Self.sessionGapMilliseconds)..<($0 + Self.sessionGapMilliseconds))
            }
            return [
                UsageTrack(app: app, source: source, isEstimated: false, time: measuredTime),
                UsageTrack(
                    app: app, source: source, isEstimated: true, time: Self.estimateSessions(from: isolatedMoments)),
            ]
        }
        .filter { !$0.time.isEmpty }
    }

    /// Shifts overlapping `pages` to be sequential and keeps their durations, because only one can be in the
    /// foreground.
    private static func serializeRanges(_ pages: [Range<Int>]) -> [Range<Int>] {
        var end = Int.min
        return pages.sorted { ($0.lowerBound, $0.upperBound) < ($1.lowerBound, $1.upperBound) }.map { page in
            let start = min(max(page.lowerBound, end), page.lowerBound + maximumDelayMilliseconds)
            end = max(end, start + page.count)
            return start..<(start + page.count)
        }
    }

    private static func estimateSessions(from moments: [Int]) -> TimeSet {
        var sessions: [(first: Int, last: Int)] = []
        for moment in moments.sorted() {
            if let session = sessions.last, moment - session.last <= sessionGapMilliseconds {
                sessions[sessions.count - 1].last = moment
            } else {
                sessions.append((moment, moment))
            }
        }
        return TimeSet(sessions.map { $0.first..<($0.last + trailingMilliseconds) })
    }
}
