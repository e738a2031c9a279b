import OffFoundation
import OffRules

extension Trials {
    /// Returns a new trial that starts tomorrow.
    /// - Throws: `noPlan`, `trialRunning`, or `invalidRule` if `rule` does not fit the plan.
    func makeTrial(_ rule: Rule, measure: TrialMeasure, length: Trial.Length, plans: PlanTimeline, at now: Moment)
        throws(TrialError) -> Trial
    {
        guard let plan = plans.latestDraft(at: now) else { throw .noPlan }
        if let other = running(at: now) { throw .trialRunning(through: other.end - 1) }
        var (rule, rng) = (rule, SystemRandomNumberGenerator())
        rule.name = rule.id.isEmpty ? Trial.ruleName : rule.name.trimmed
        let trial = Trial(
            of: rule, measure: measure, length: length, from: now.furthestDay + 1,
            createdAt: now.instant.timestamp(after: latest(at: now)?.createdAt), rng: &rng)
        if let error = PlanError.catching({ try trial.validateRule(beside: plan) }) { throw .invalidRule(error) }
        return trial
    }

    /// Returns the records that stop `trial` from tomorrow, or none on its last Day. They include the overlapping trials
    /// that yielded to it, which would otherwise take over.
    func makeStopRecords(for trial: Trial, at now: Moment) -> [Trial] {
        guard now.furthestDay + 1 < trial.end else { return [] }
        return (conflicts(of: trial).filter { !$0.isSuperseded } + [trial]).map { original in
            var record = original
            record.updatedAt = now.instant.timestamp(after: original.changedAt)
            if original.id == trial.id {
                record.stoppedFrom = max(trial.from, now.furthestDay + 1)
            } else {
                record.isSuperseded = true
            }
            return record
        }
    }
}
