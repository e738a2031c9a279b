import OffFoundation

/// All trials, with at most one in effect on any Day.
///
/// If two devices start overlapping trials before they sync, the earlier one takes precedence unless it was stopped.
/// The result depends only on the records, so all devices agree.
package struct Trials: Equatable, Sendable {
    /// The trials that were not superseded, earliest first.
    package let effective: [Trial]
    /// The trials that lost to an overlapping trial.
    package let superseded: [Trial]

    package init(_ all: [Trial] = []) {
        var (effective, superseded): ([Trial], [Trial]) = ([], [])
        let ranked = all.sorted {
            ($0.stoppedFrom == nil ? 0 : 1, $0.createdAt, $0.id) < ($1.stoppedFrom == nil ? 0 : 1, $1.createdAt, $1.id)
        }
        for trial in ranked {
            if trial.isSuperseded || effective.contains(where: trial.overlaps) {
                superseded.append(trial)
            } else {
                effective.append(trial)
            }
        }
        self.effective = effective.sorted {
            ($0.from, $0.end, $0.createdAt, $0.id) < ($1.from, $1.end, $1.createdAt, $1.id)
        }
        self.superseded = superseded
    }

    package func trial(on day: Day) -> Trial? { effective.last { $0.from <= day && day < $0.end } }

    /// Returns the kind assigned to `day`, ignoring breaks, or `nil` if no trial includes it.
    package func kind(on day: Day) -> Trial.Kind? { trial(on: day)?.kind(on: day) }

    /// Returns the running trial, which may start in the future.
    package func running(at now: Moment) -> Trial? { effective.first { $0.state(at: now) == .running } }

    /// Returns the running trial, or else the last one. A future-dated trial is returned only if there is no other.
    package func latest(at now: Moment) -> Trial? {
        running(at: now) ?? effective.last { $0.from <= now.furthestDay + 2 } ?? effective.last
    }

    /// Returns the last trial that ran for at least one Day, or `nil` while a trial is running.
    package func lastRun(at now: Moment) -> Trial? {
        running(at: now) == nil ? effective.last { !$0.days.isEmpty && $0.from <= now.day } : nil
    }

    /// Returns the trials that include a Day on or after `day`.
    package func remaining(from day: Day) -> [Trial] { effective.filter { max(day, $0.from) < $0.end } }

    /// Returns the superseded trials that overlap `trial`.
    package func conflicts(of trial: Trial) -> [Trial] {
        superseded.filter { $0.from < trial.from + trial.length.days && trial.from < $0.end }
    }

    /// Returns the rules of the remaining trials, resolved against each plan version from `day`.
    package func rules(from day: Day, in plans: PlanTimeline) -> [Rule] {
        remaining(from: day).flatMap { trial in
            plans.versions(from: day).map { trial.rule(beside: $0.draft).resolved(among: $0.rules) }
        }
    }
}
