import Foundation
import OffFoundation

/// A check-in that was entered on a phone while the server was unreachable.
package struct OfflineCheckIn: Decodable, Sendable {
    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case day = "day"
        case answeredAt = "answeredAt"
        case adherence = "adherence"
        case ratings = "ratings"
        case mood = "mood"
        case note = "note"
        case erasedAt = "erasedAt"
    }

    /// The phone's identifier for this check-in, if it sent one.
    private var id: String?
    /// The day that the check-in applies to.
    package let day: Day
    package let answeredAt: Date
    package let draft: CheckInDraft
    /// The latest erase that the phone has already discarded its check-ins for.
    private var erasedAt: Date?

    package init(_ draft: CheckInDraft, day: Day, answeredAt: Date) {
        (self.draft, self.day, self.answeredAt) = (draft, day, answeredAt)
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        id = try fields.decodeIfPresent(String.self, forKey: .id)
        day = try fields.decode(Day.self, forKey: .day)
        answeredAt = try fields.decode(Date.self, forKey: .answeredAt)
        erasedAt = try fields.decodeIfPresent(Date.self, forKey: .erasedAt)
        draft = CheckInDraft(
            adherence: try fields.decodeIfPresent(PlanAdherence.self, forKey: .adherence),
            ratings: try fields.decodeIfPresent(Ratings.self, forKey: .ratings) ?? Ratings(),
            mood: try fields.decodeIfPresent(Mood.self, forKey: .mood),
            note: try fields.decodeIfPresent(String.self, forKey: .note) ?? "")
    }

    /// - Parameter eraseTime: `nil` if the data has never been erased.
    package func predatesErase(at eraseTime: Date?) -> Bool {
        eraseTime.map { $0 != erasedAt && answeredAt <= $0 } ?? false
    }

    /// A device-local setting whose key is the same for every delivery of this check-in, independent of both clocks.
    func makeReceipt(at now: Moment) throws -> SettingSnapshot {
        let identifier = id.map { String($0.prefix(64)) } ?? String(answeredAt.milliseconds)
        return try SettingSnapshot(.device("receivedCheckIn.\(day).\(identifier)"), true, updatedAt: now.instant)
    }

    /// Its records, with `answeredAt` as their timestamp, or `now` if that is earlier. A later edit therefore wins.
    func makeRecords(over mood: MoodSnapshot?, isPlanDay: Bool, at now: Moment) throws(CheckInError) -> DayAnswers {
        let instant = min(answeredAt, now.instant)
        guard day <= now.day else { throw .futureDay(day) }
        guard day >= CheckInManager.openDays(today: now.calendar.moment(at: instant).day).lowerBound else {
            throw .dayTooOld(day)
        }
        if draft.needsRecord || draft.mood == nil { try draft.validate() }
        var requested = draft
        if !isPlanDay { requested.adherence = nil }
        // A mood that the user entered overrides an imported one, regardless of their timestamps.
        let moodTimestamp = mood?.isOwn == false ? instant.timestamp(after: mood?.updatedAt) : instant
        return DayAnswers(
            day: day, checkIn: requested.needsRecord ? CheckInSnapshot(requested, day: day, updatedAt: instant) : nil,
            mood: draft.mood.map { MoodSnapshot($0, day: day, updatedAt: moodTimestamp) })
    }
}
