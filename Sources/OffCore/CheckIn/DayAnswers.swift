import Foundation
import OffFoundation

/// The check-in record and the mood record of one day. Either may exist without the other.
package struct DayAnswers: Equatable, Sendable {
    package let day: Day
    package var checkIn: CheckInSnapshot?
    package var mood: MoodSnapshot?

    package init(day: Day, checkIn: CheckInSnapshot? = nil, mood: MoodSnapshot? = nil) {
        self.day = day
        self.checkIn = checkIn
        self.mood = mood
    }

    /// Whether the day has a check-in. On a rest day a mood that was not imported is sufficient.
    package var isCheckedIn: Bool { checkIn != nil || mood?.isOwn == true }

    /// The answers as the form displays them.
    package var draft: CheckInDraft {
        var draft = checkIn?.draft ?? CheckInDraft()
        draft.mood = mood?.nearestLevel
        return draft
    }

    /// Applies `answers`. Unaffected records are unchanged, so an imported mood of 3.5 is not rounded to 4.
    func with(_ answers: [CheckInAnswer], isPlanDay: Bool, at instant: Date) throws(CheckInError) -> DayAnswers {
        var updated = self
        for case .mood(let step) in answers where mood?.isOwn != true || step != mood?.nearestLevel {
            updated.mood = step.map { MoodSnapshot($0, day: day, updatedAt: instant.timestamp(after: mood?.updatedAt)) }
        }

        var requested = draft.with(answers + [.mood(nil)])
        // A rest day accepts no new adherence answer, but keeps one that was given while it was a plan day.
        if !isPlanDay { requested.adherence = checkIn?.adherence }
        guard requested.adherence != nil || !isPlanDay else { throw .missingAdherence }
        let isMoodOnly = updated.mood?.isOwn == true || (checkIn == nil && updated.mood != mood)
        if isMoodOnly, !requested.needsRecord, checkIn?.otherEdits.isEmpty != false {
            updated.checkIn = nil
            return updated
        }
        try requested.validate()
        guard requested != checkIn?.draft else { return updated }
        updated.checkIn =
            checkIn?.edited(to: requested, at: instant) ?? CheckInSnapshot(requested, day: day, updatedAt: instant)
        return updated
    }
}
