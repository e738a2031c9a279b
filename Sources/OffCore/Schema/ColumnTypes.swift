import OffRules
import OffStorage

// The types of OffRules that are stored in one column. OffRules itself does not depend on OffStorage.

extension AppOrSite: SQLRepresentable {}
extension Attribute: SQLRepresentable {}
extension EnforcedRuleSet.Evidence: SQLRepresentable {}
extension TrialMeasure: SQLRepresentable {}
extension WeekdaySet: SQLRepresentable {}
