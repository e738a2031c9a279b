import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// Converts a habit's days before the user's first plan into check-ins and rest days, under an earlier plan version.
struct HabitMerge {
    fileprivate static let source = ImportFormat.loop.rawValue

    private let name: String
    private let marks: [Day: Habit.Mark]

    /// Returns `nil` if `habits` is empty.
    init?(_ habits: [Habit], choosing choice: String?) throws(ImportError) {
        var selected = habits.first
        if let choice {
            selected = habits.first { $0.name == choice } ?? habits.first { $0.name.matchKey == choice.matchKey }
            if selected == nil, !habits.isEmpty { throw .unknownHabit(choice, among: habits.map(\.name)) }
        }
        guard let selected else { return nil }
        guard let marks = selected.marks else { throw .habitHasNoTarget(selected.name) }
        self.name = selected.name.truncated(toCharacterLimit: PlanDraft.nameLimit)
        self.marks = marks
    }

    func add(to existing: Records, at now: Moment, in merge: inout ImportMerge) {
        let firstUserPlan = PlanTimeline(versions: existing.plans).firstOwnPlan
        let end = min(firstUserPlan?.effectiveFrom ?? now.day, now.day)
        if let ignoredDays = marks.keys.filter({ $0 >= end }).extent {
            merge.report.skipped.append(
                SkippedRow(
                    "\(ignoredDays.lowerBound) to \(ignoredDays.upperBound)",
                    "from \(end) on, only check-ins made in Off count"))
        }
        let importedMarks = marks.filter { $0.key < end }.sorted { $0.key < $1.key }
        guard let days = importedMarks.map(\.key).extent else {
            let reason = marks.isEmpty ? "has no entries" : "has no entries before \(end.nameWithYear)"
            return merge.report.emptySources.append("the habit \(name.quoted) \(reason)")
        }
        merge.report.include(days)

        let (checkIns, breaks) = (existing.checkIns.byID, existing.breaks.byID)
        if importedMarks.allSatisfy({ checkIns[$0.key].map { $0.source == nil } ?? false }) {
            merge.report.emptySources.append("you checked in with Off on every day of \(name.quoted)")
        }
        for (day, mark) in importedMarks {
            var rest = BreakSnapshot(id: .makeHabitRecordID(number: day.number), from: day, through: day)
            rest.source = Self.source
            add(mark, on: day, rest: rest, hasBreak: breaks[rest.id] != nil, over: checkIns[day], in: &merge)
        }

        let id = RecordID.makeHabitRecordID(named: name)
        let existingPlan = existing.plans.first { $0.id == id }
        if let existingPlan { merge.retained.plans.append(existingPlan) }
        if existingPlan.map({ $0.effectiveFrom > days.lowerBound }) ?? true {
            merge.writes.plans = [makePlan(id: id, from: days.lowerBound, over: existingPlan, before: firstUserPlan)]
            merge.report.parts.append("an earlier plan called \(name.quoted)")
        }

        let answeredDays = existing.checkIns.filter { $0.adherence != nil && $0.day < end }.map(\.day)
        let lastEntry = answeredDays.reduce(days.upperBound) { max($0, $1) }
        let gap = breaks[RecordID.habitGapID]
        if let gap, gap.from == lastEntry + 1 { merge.retained.breaks.append(gap) }
        // Without a user plan the gap is not extended each day, so that importing the same file again changes nothing.
        if firstUserPlan != nil || gap?.from != lastEntry + 1 {
            addGap(from: lastEntry + 1, through: end - 1, over: gap, at: now, in: &merge)
        }
    }

    /// Marks the untracked days between the last entry and the first plan as a break, so that they do not end the
    /// streak.
    private func addGap(
        from: Day, through: Day, over current: BreakSnapshot?, at now: Moment, in merge: inout ImportMerge
    ) {
        guard from <= through else {
            if let current { merge.removals.breaks.append(current) }
            return
        }
        guard current?.from != from || current?.through != through else { return }
        let updatedAt = now.instant.timestamp(after: current?.updatedAt)
        var gap = BreakSnapshot(id: .habitGapID, from: from, through: through, updatedAt: updatedAt)
        gap.source = Self.source
        merge.writes.breaks.append(gap)
        let count: Int = through - from + 1
        merge.report.parts.append("\(count.counting("rest day")) after the last entry")
    }

    private func add(
        _ mark: Habit.Mark, on day: Day, rest: BreakSnapshot, hasBreak: Bool, over current: CheckInSnapshot?,
        in merge: inout ImportMerge
    ) {
        if let current, current.source == nil {
            merge.report.skipped.append(SkippedRow("\(day)", "you checked in with Off that day, and that stays"))
            // This check-in was made on a rest day. On a plan day it would count as unanswered and end the streak.
            if current.adherence == nil, !hasBreak { merge.writes.breaks.append(rest) }
            return
        }
        let checkIn = CheckInSnapshot(mark, on: day, over: current)
        merge.countRecord(
            isKnown: current != nil || hasBreak, isSame: current == checkIn && hasBreak == (mark == .rest))
        if let checkIn {
            if checkIn == current {
                merge.retained.checkIns.append(checkIn)
            } else {
                merge.writes.checkIns.append(checkIn)
            }
            if hasBreak { merge.removals.breaks.append(rest) } else { merge.retainedRemovals.breaks.append(rest) }
        } else {
            if hasBreak { merge.retained.breaks.append(rest) } else { merge.writes.breaks.append(rest) }
            if let current { merge.removals.checkIns.append(current) }
            merge.retainedRemovals.checkIns.append(
                CheckInSnapshot(CheckInDraft(adherence: .no), day: day, updatedAt: day.habitTimestamp))
        }
    }

    /// Returns a plan version without restrictions, because the other tracker had no hours or limits.
    private func makePlan(
        id: RecordID, from day: Day, over existingPlan: PlanSnapshot?, before firstUserPlan: PlanSnapshot?
    )
        -> PlanSnapshot
    {
        var rule = Rule()
        rule.apps = firstUserPlan?.draft.allTargetsRule.apps ?? SocialApp.allCases
        rule.sites = firstUserPlan?.draft.allTargetsRule.sites ?? []
        rule.boundary = .anytime
        rule.dailyMinutes = Rule.minuteLimits.upperBound
        var plan = PlanSnapshot(
            PlanDraft(name: name, firstRule: rule), id: id,
            createdAt: day.habitTimestamp.timestamp(after: existingPlan?.createdAt),
            effectiveFrom: day)
        plan.source = Self.source
        return plan
    }
}

extension RecordID {
    /// "LOOP" in ASCII as the prefix of a version 8 UUID, which cannot collide with a random id.
    private static let habitPrefix = "4C4F4F50-0000-8000-8000-"

    fileprivate static var habitGapID: RecordID { makeHabitRecordID(named: "after the last entry") }

    /// Returns a deterministic id, so that imports on different devices or at different times create no duplicates.
    fileprivate static func makeHabitRecordID(number: Int) -> RecordID {
        let digits = String(number & 0xFFFF_FFFF_FFFF, radix: 16, uppercase: true)
        return RecordID(habitPrefix + String(repeating: "0", count: 12 - digits.count) + digits) ?? RecordID()
    }

    fileprivate static func makeHabitRecordID(named name: String) -> RecordID {
        makeHabitRecordID(number: name.matchKey.utf8.reduce(5381) { $0 &* 33 &+ Int($1) })
    }
}

extension Day {
    /// A timestamp earlier than any user edit of this day, so that the user's record wins a merge.
    fileprivate var habitTimestamp: Date { Date(timeIntervalSince1970: Double(number - 1) * 86_400) }
}

extension CheckInSnapshot {
    fileprivate init?(_ mark: Habit.Mark, on day: Day, over current: CheckInSnapshot?) {
        guard mark != .rest else { return nil }
        let draft = CheckInDraft(adherence: mark == .done ? .yes : .no)
        let changed = current.map { $0.draft == draft ? $0 : $0.edited(to: draft, at: $0.updatedAt) }
        self = changed ?? CheckInSnapshot(draft, day: day, updatedAt: day.habitTimestamp)
        source = HabitMerge.source
    }
}
