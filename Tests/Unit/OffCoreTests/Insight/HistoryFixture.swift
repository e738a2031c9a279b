import Foundation
import OffCore
import OffFoundation
import OffInsight
import OffRules
import OffStorage

/// Builds records from one character per Day, starting on Monday 2 March 2026: `k` kept, `p` partly, `b` broken, `r` a
/// check-in without adherence, and `.` no check-in.
struct HistoryFixture {
    static let first = Day(number: 20_514)
    /// The Monday of the second week.
    static let week = first + 7
    static let calendar = DayCalendar(zone: .gmt)

    var records = Records()
    let today: Day

    /// Spaces in `dayCodes` are ignored. `today` is the Day after the last code.
    init(_ dayCodes: String, preset: PlanPreset? = .evening, change: (inout Rule) -> Void = { _ in }) {
        let dayCodes = dayCodes.filter { $0 != " " }
        today = Self.first + dayCodes.count
        if let preset {
            var draft = PlanDraft(preset, apps: [.instagram])
            change(&draft.firstRule)
            records.plans = [PlanSnapshot(draft, createdAt: Self.instant(8, on: Self.first), effectiveFrom: Self.first)]
        }
        for (offset, dayCode) in dayCodes.enumerated() where dayCode != "." {
            let adherence: [Character: PlanAdherence] = ["k": .yes, "p": .partly, "b": .no]
            edit(offset) { ($0.adherence, $0.urgeLevel) = (adherence[dayCode], .noticeable) }
        }
    }

    var now: Moment { Self.calendar.moment(at: Self.instant(9, on: today)) }
    var dayHistory: DayHistory { DayHistory(records, at: now) }
    var evidence: Evidence {
        Evidence(
            dayHistory: dayHistory, minutes: DailyMinutes(recent: records.usage, dayHistory: dayHistory),
            moods: records.moods)
    }
    var metrics: WeekMetrics {
        WeekMetrics(
            week: Self.week, dayHistory: dayHistory, urges: records.urges, usage: records.usage, moods: records.moods,
            trials: Trials(records.trials), at: now)
    }

    static func instant(_ hour: Int, on day: Day) -> Date { calendar.instant(of: ClockTime(hour: hour), on: day) }

    mutating func edit(_ offset: Int, _ change: (inout CheckInDraft) -> Void) {
        let day = Self.first + offset
        var draft = records.checkIns.first { $0.day == day }?.draft ?? CheckInDraft()
        change(&draft)
        records.checkIns.removeAll { $0.day == day }
        records.checkIns.append(CheckInSnapshot(draft, day: day, updatedAt: Self.instant(21, on: day)))
    }

    /// Sets `attribute` from `digits`, which has one digit per Day from `first`, or a dot for no rating.
    func rating(_ attribute: Attribute, _ digits: String) -> Self {
        var days = self
        for (offset, digit) in digits.filter({ $0 != " " }).enumerated() {
            guard let number = digit.wholeNumberValue else { continue }
            days.edit(offset) { $0.ratings[attribute] = AttributeRating(rawValue: number) }
        }
        return days
    }

    func addingPauses(on offsets: [Int], hour: Int, _ outcome: UrgeOutcome, need: UrgeNeed? = nil) -> Self {
        var days = self
        days.records.urges += offsets.map { Self.first + $0 }.map {
            UrgeSnapshot(at: Self.instant(hour, on: $0), day: $0, app: .app(.instagram), need: need, outcome: outcome)
        }
        return days
    }

    func addingWatches(_ offsets: some Sequence<Int>) -> Self {
        var days = self
        days.records.watches += offsets.map { Watch(day: Self.first + $0, guardName: "Firefox") }
        return days
    }

    /// Adds Instagram usage that starts at `hour`, with one element of `minutes` per Day from `first`.
    func using(_ minutes: [Int], from hour: Int = 19) -> Self {
        var days = self
        for (offset, minutes) in minutes.enumerated() where minutes > 0 {
            let start = Self.instant(hour, on: Self.first + offset)
            days.records.usage.append(
                UsageInterval(
                    day: Self.first + offset, app: .app(.instagram), start: start, end: start + Double(60 * minutes),
                    source: "extension"))
        }
        return days
    }
}
