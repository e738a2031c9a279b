import Foundation
import Observation
import OffFoundation
import OffRules
import OffStorage

/// Manages the daily check-ins.
@MainActor @Observable
package final class CheckInManager {
    /// How to resolve an `OtherEdit`.
    package enum ConflictResolution: Sendable {
        case use, remove
    }

    /// The check-ins, sorted from oldest to newest.
    package private(set) var checkIns: [CheckInSnapshot] = []
    package private(set) var todayCheckIn: CheckInSnapshot?
    package private(set) var hasCheckedInToday = false
    package private(set) var error: CheckInError?

    /// The moods of the recent days.
    private var moods: [MoodSnapshot] = []
    private let store: any CheckInStore

    package init(store: any CheckInStore) { self.store = store }

    /// Returns the days whose check-in can be created or edited.
    package nonisolated static func openDays(today: Day) -> ClosedRange<Day> { (today - 7)...today }

    /// Searches backwards and stops at the first earlier day, because the form queries missing days on every edit.
    package func checkIn(on day: Day) -> CheckInSnapshot? {
        checkIns.last { $0.day <= day }.flatMap { $0.day == day ? $0 : nil }
    }

    /// Returns the saved answers for `day`, which must be in `openDays`.
    package func answers(on day: Day) -> DayAnswers {
        DayAnswers(day: day, checkIn: checkIn(on: day), mood: moods.first { $0.day == day })
    }

    /// Returns the editable plan days that have no adherence answer, latest first.
    ///
    /// Such a day may have a check-in, because a rest day becomes a plan day when a break ends or the plan adds its
    /// weekday.
    package func unansweredDays(plans: PlanTimeline, today: Day) -> [Day] {
        Self.openDays(today: today).reversed().filter { plans.isPlanDay($0) && checkIn(on: $0)?.adherence == nil }
    }

    package var observedData: [ChangeSource] { [.records(CheckInSnapshot.self), .records(MoodSnapshot.self)] }

    /// Reads the Days in `changes`, or all Days if they are unknown.
    package func load(today: Day, changes: ChangeSet = .everything) {
        error = .catching {
            if let days = changes.findDays(of: CheckInSnapshot.kind),
                let moodDays = changes.findDays(of: MoodSnapshot.kind)
            {
                return try reloadDays(days.union(moodDays), today: today)
            }
            checkIns = try store.loadCheckIns()
            moods = try store.loadMoods(in: today.recentDays)
            updateToday(today)
        }
    }

    /// Saves `answers` for `day` and keeps its other answers. An existing check-in is changed only if `isEdit` is set.
    /// - Parameter original: The values before the edit. An answer that has changed since is not overwritten.
    @discardableResult
    package func save(
        _ answers: [CheckInAnswer], over original: [CheckInAnswer] = [], on day: Day, isEdit: Bool = false,
        plans: PlanTimeline, at now: Moment
    ) -> Bool {
        change(day, today: now.day) { stored in
            guard day <= now.day else { throw CheckInError.futureDay(day) }
            guard Self.openDays(today: now.day).contains(day) || stored.checkIn?.wasConfirmed == true else {
                throw CheckInError.dayTooOld(day)
            }
            guard isEdit || !stored.isCheckedIn else { throw CheckInError.alreadyCheckedIn(day) }
            guard stored.draft.answers(changedFrom: original, andNotTo: answers).isEmpty else {
                throw CheckInError.changedElsewhere(day)
            }
            do throws(CheckInError) {
                return try stored.with(answers, isPlanDay: plans.isPlanDay(day), at: now.instant)
            } catch {
                guard error == .emptyCheckIn(), CheckInDraft().with(answers).adherence != nil else { throw error }
                throw CheckInError.emptyCheckIn(ignored: IgnoredAdherence(on: day, plans: plans))
            }
        }
    }

    /// Sets adherence to `yes` for `days` of any age that were measured within the plan. An answer from any device
    /// takes precedence.
    @discardableResult
    package func confirm(_ days: [Day], at now: Moment) -> Bool {
        let writeError = CheckInError.catching {
            for day in days {
                try store.updateAnswers(on: day) { stored in
                    guard stored.checkIn?.adherence == nil else { return stored }
                    return try stored.with([.adherence(.yes)], isPlanDay: true, at: Date(beforeAnyCheckInOn: day))
                }
            }
        }
        let readError = CheckInError.catching { try reloadDays(Set(days), today: now.day) }
        error = writeError ?? readError
        return error == nil
    }

    /// Merges it in as an edit from another device, on a Day of any age: it was answered in time. A check-in that was
    /// already received is accepted and changes nothing.
    @discardableResult
    package func receive(_ waiting: OfflineCheckIn, plans: PlanTimeline, at now: Moment) -> Bool {
        let writeError = CheckInError.catching {
            let receipt = try waiting.makeReceipt(at: now)
            guard try !store.containsReceipt(receipt) else { return }
            let mood = try store.loadMoods(in: waiting.day...waiting.day).first
            let answers = try waiting.makeRecords(over: mood, isPlanDay: plans.isPlanDay(waiting.day), at: now)
            try store.merge(answers, receipt: receipt)
        }
        let readError = CheckInError.catching { try reloadDays([waiting.day], today: now.day) }
        error = writeError ?? readError
        return error == nil
    }

    /// Resolves a conflicting edit from another device. There is no age limit, because both were answered in time.
    @discardableResult
    package func resolveConflict(_ id: OtherEdit.ID, on day: Day, by resolution: ConflictResolution, at now: Moment)
        -> Bool
    {
        change(day, today: now.day) { stored in
            guard let checkIn = stored.checkIn, let otherEdit = checkIn.otherEdits.first(where: { $0.id == id }) else {
                throw CheckInError.alreadySettled(day)
            }
            let resolved =
                switch resolution {
                case .use: checkIn.keeping(otherEdit, at: now.instant)
                case .remove: checkIn.removing(otherEdit, at: now.instant)
                }
            return DayAnswers(day: day, checkIn: resolved, mood: stored.mood)
        }
    }

    private func change(_ day: Day, today: Day, _ change: (DayAnswers) throws -> DayAnswers) -> Bool {
        let writeError = CheckInError.catching { try store.updateAnswers(on: day, change) }
        // The day is reloaded even after an error, because a concurrent write may have caused it.
        let readError = CheckInError.catching { try reloadDays([day], today: today) }
        error = writeError ?? readError
        return error == nil
    }

    private func reloadDays(_ days: Set<Day>, today: Day) throws {
        for day in days {
            checkIns.replaceElements(on: day, sortedBy: \.day, with: [try store.checkIn(on: day)].compactMap(\.self))
            guard today.recentDays.contains(day) else { continue }
            moods.replaceElements(on: day, sortedBy: \.day, with: try store.loadMoods(in: day...day))
        }
        updateToday(today)
    }

    private func updateToday(_ today: Day) {
        todayCheckIn = checkIn(on: today)
        hasCheckedInToday = answers(on: today).isCheckedIn
    }
}
