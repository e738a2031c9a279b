import Foundation
import OffCore
import OffFoundation
import OffRules

/// Precomputed data that a phone caches, so that it can offer a check-in while the server is unreachable.
package struct OfflineForecast: Encodable, Sendable {
    package struct UpcomingDay: Encodable, Equatable, Sendable {
        package let day: Day
        package let name: String
        package let end: Date

        private enum CodingKeys: String, CodingKey {
            case day = "day"
            case name = "name"
            case end = "end"
        }
    }

    package struct Scale: Encodable, Sendable {
        let id: Attribute
        let name: String
        let low: String
        let high: String

        private enum CodingKeys: String, CodingKey {
            case id = "id"
            case name = "name"
            case low = "low"
            case high = "high"
        }
    }

    /// The plan status until `end`, assuming no further usage or edits.
    package struct Span: Encodable, Equatable, Sendable {
        package let headline: String
        package let detail: String
        package var end: Date

        private enum CodingKeys: String, CodingKey {
            case headline = "headline"
            case detail = "detail"
            case end = "end"
        }
    }

    /// The user-specific data. It contains no answers, ratings or notes.
    package struct UserData: Encodable, Sendable {
        package let spans: [Span]
        /// The plan summary, displayed after the last span ends.
        package let summary: String?
        package let restDays: [Day]
        /// Today if its check-in is complete, and otherwise `nil`.
        package let answeredDay: Day?

        private enum CodingKeys: String, CodingKey {
            case spans = "spans"
            case summary = "summary"
            case restDays = "restDays"
            case answeredDay = "answeredDay"
        }
    }

    package static let daysAhead = 120
    private static let spanDayCount = 35
    /// Each span evaluates every rule, so a plan with many rules is forecast for fewer Days.
    private static let maximumRuleEvaluations = 1000

    package let now: Date
    package let days: [UpcomingDay]
    package let scales = Attribute.allCases.map {
        Scale(id: $0, name: $0.name, low: $0.scaleLabels.low, high: $0.scaleLabels.high)
    }
    package let moods = Mood.allCases.map(\.name)
    package let noteLimit = CheckInDraft.noteLimit
    /// `nil` if a passcode is set.
    package let personal: UserData?
    /// When the data was last erased. A phone discards the check-ins that it had answered by then.
    package let erasedAt: Date?

    package init(gate: Gate, isAnswered: Bool, hasPasscode: Bool, erasedAt: Date? = nil, at now: Moment) {
        self.erasedAt = erasedAt
        let upcomingDays = now.day..<(now.day + Self.daysAhead)
        self.now = now.instant
        var moment = now
        var days: [UpcomingDay] = []
        while moment.day < upcomingDays.upperBound {
            let day = moment.day
            moment = moment.nextDayStart
            days.append(UpcomingDay(day: day, name: day.longName, end: moment.instant))
        }
        self.days = days
        personal =
            hasPasscode
            ? nil
            : UserData(
                spans: Self.makeSpans(of: gate, from: now), summary: gate.timeline.latestDraft(at: now)?.summary,
                restDays: upcomingDays.filter { !gate.timeline.isPlanDay($0) }, answeredDay: isAnswered ? now.day : nil)
    }

    private static func makeSpans(of gate: Gate, from now: Moment) -> [Span] {
        var (spans, evaluationCount) = ([Span](), 0)
        for (start, end) in gate.statusTransitions(from: now) {
            guard start.day < now.day + spanDayCount, evaluationCount < maximumRuleEvaluations else { break }
            let status = PlanStatus(gate: gate, at: start)
            evaluationCount += status.ruleStatuses.count
            if spans.last?.headline == status.headline, spans.last?.detail == status.detail { spans.removeLast() }
            spans.append(Span(headline: status.headline, detail: status.detail, end: end.instant))
        }
        return spans
    }

    private enum CodingKeys: String, CodingKey {
        case now = "now"
        case days = "days"
        case scales = "scales"
        case moods = "moods"
        case noteLimit = "noteLimit"
        case personal = "personal"
        case erasedAt = "erasedAt"
    }
}
