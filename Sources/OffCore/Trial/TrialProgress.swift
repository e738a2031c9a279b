import OffFoundation
import OffRules

/// The progress of a trial, limited to the assignments that have been disclosed.
package struct TrialProgress: Equatable, Sendable {
    /// The number of Days for which Home links to a result.
    private static let resultNoticeDays = 7

    package let trial: Trial
    package let state: Trial.State
    /// Today's kind, or `nil` outside the trial or on a break. `tomorrow` is also `nil` until it is disclosed.
    package let today: Trial.Kind?
    package let tomorrow: Trial.Kind?
    /// A notice if this trial superseded another.
    package let notice: String?
    private let day: Day

    package init(_ trial: Trial, among trials: Trials, plans: PlanTimeline, at now: Moment) {
        func kind(on day: Day) -> Trial.Kind? {
            plans.planBreak(on: day) == nil ? trials.kind(on: day) : nil
        }
        (self.trial, state, day) = (trial, trial.state(at: now), now.day)
        today = kind(on: now.day)
        tomorrow = trial.firstBlindedDay(at: now) == now.day + 1 ? nil : kind(on: now.day + 1)
        // A trial that was superseded before this one was created lost to a different trial.
        notice = trials.conflicts(of: trial).first {
            !$0.isSuperseded || $0.updatedAt ?? $0.createdAt > trial.createdAt
        }.map {
            "Two trials were started for the same days, on different devices. Only one runs at a time, so Off kept "
                + "this one and set aside the other, of \($0.measure.rawValue) from \($0.from.nameWithYear)."
        }
    }

    /// The number of trial Days so far, including today.
    package var elapsedDayCount: Int { max(0, min(day + 1, trial.end) - trial.from) }

    /// Whether Home displays this trial.
    package var isCurrent: Bool {
        state == .running || today != nil || state == .finished && day < trial.end + Self.resultNoticeDays
    }

    /// A short status, such as "Today is a stricter day".
    package var headline: String {
        if let today { return "Today is a \(today.rawValue) day" }
        return switch state {
        case .running: day < trial.from ? "Your trial has not begun yet" : "Your trial rests during your break"
        case .finished: "Your trial is over"
        case .stopped: "This trial was stopped"
        }
    }

    /// A detailed status, such as "This is day 12 of 56 in your trial."
    package var detail: String {
        let count = "\(elapsedDayCount) of \(trial.length.days)"
        let next = tomorrow.map { " Tomorrow is a \($0.rawValue) day." } ?? ""
        return switch state {
        case .running where day < trial.from:
            "It begins \(trial.from == day + 1 ? "tomorrow" : "on \(trial.from.nameWithYear)").\(next)"
        case .running: "This is day \(count) in your trial.\(next)"
        case .finished: "It ran from \(trial.from.nameWithYear) to \((trial.end - 1).nameWithYear)."
        case .stopped where trial.days.isEmpty: "It was stopped before it began."
        case .stopped where day < trial.end: "Your trial was stopped, so it ends with today, day \(count)."
        case .stopped: "It began on \(trial.from.nameWithYear), and ran for \(count) days."
        }
    }
}

extension Trials {
    /// Returns the progress of the running or latest trial.
    package func progress(plans: PlanTimeline, at now: Moment) -> TrialProgress? {
        latest(at: now).map { TrialProgress($0, among: self, plans: plans, at: now) }
    }
}
