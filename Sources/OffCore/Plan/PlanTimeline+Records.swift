import OffFoundation
import OffRules
import OffStorage

extension PlanTimeline {
    package init(_ records: Records, at now: Moment? = nil) {
        let answered = records.ruleSets.isEmpty ? [] : records.checkIns.filter { $0.adherence != nil }.map(\.day)
        self.init(
            versions: records.plans, breaks: records.breaks, ruleSets: records.ruleSets, answeredDays: Set(answered),
            retainedRules: records.retainedRules, at: now)
    }
}

extension SettingKey where Value == RetainedRules {
    static let retainedRules = device("retainedRules")
}

extension Records {
    var retainedRules: RetainedRules? { settings.first { $0.key == SettingKey.retainedRules.name }?.decoded() }
}
