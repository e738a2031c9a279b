import Foundation
import OffFoundation
import OffRules
import OffStorage

/// The user's estimate of their daily use before their plan, with the apps and sites that it refers to.
package struct UsageEstimate: Equatable, Sendable {
    /// The apps and sites that the plan named when the estimate was saved.
    struct Scope: Codable, Equatable, Sendable {
        let apps: [SocialApp]
        let sites: [Site]
        /// The parts of them that the plan did not cover then. `nil` means none.
        let feedsOnly: [SocialApp]?
        let exceptions: [Site]?

        private enum CodingKeys: String, CodingKey {
            case apps = "apps"
            case sites = "sites"
            case feedsOnly = "feedsOnly"
            case exceptions = "except"
        }
    }

    package let minutesPerDay: Int
    let savedOn: Day
    /// `nil` if there was no plan on `savedOn`, or if Off 2.0.0 or earlier saved the estimate.
    var scope: Scope?

    /// A rule that covers exactly the estimated apps and sites. Without a `scope` they are those of the plan of
    /// `savedOn`, or of the first plan if that is later.
    func makeScopeRule(plans: PlanTimeline) -> Rule? {
        guard let scope else {
            return plans.firstOwnPlan.flatMap { plans.plan(on: max(savedOn, $0.effectiveFrom)) }?.draft.measuredRule
        }
        var rule = Rule()
        (rule.apps, rule.sites) = (scope.apps, scope.sites)
        (rule.feedsOnly, rule.exceptions) = (scope.feedsOnly ?? [], scope.exceptions ?? [])
        return rule
    }

    /// Whether the plan of `day` covers all that was estimated. A guard measures only what the plan covers.
    package func isMeasurable(on day: Day, plans: PlanTimeline) -> Bool {
        makeScopeRule(plans: plans).flatMap { plans.plan(on: day)?.draft.measuredRule.coversTargets(of: $0) } ?? false
    }
}

extension PlanDraft {
    /// A rule that covers what at least one of the plan's rules covers, which is what guards measure. Unlike
    /// `allTargetsRule`, it leaves out the rest of a feeds-only app, and the exceptions that no other rule covers.
    var measuredRule: Rule {
        let rules = resolvedRules
        var measured = allTargetsRule
        measured.isWholePlan = false
        measured.feedsOnly = measured.apps.filter { app in
            !rules.contains { $0.apps.contains(app) && !$0.feedsOnly.contains(app) }
        }
        measured.exceptions = rules.flatMap(\.exceptions).uniqued.filter { site in
            !rules.contains { $0.covers(Target(.site(site))) }
        }
        return measured
    }
}

extension SettingsStore {
    package func readUsageEstimate(calendar: DayCalendar) throws -> UsageEstimate? {
        guard let minutesSetting = try setting(named: SettingKey.estimateMinutes.name),
            let minutes: Int = minutesSetting.decoded()
        else { return nil }
        // An older scope belongs to a superseded estimate.
        let scopeSetting = try setting(named: SettingKey.estimateScope.name)
        return UsageEstimate(
            minutesPerDay: minutes, savedOn: calendar.moment(at: minutesSetting.updatedAt).day,
            scope: scopeSetting.flatMap { $0.updatedAt >= minutesSetting.updatedAt ? $0.decoded() : nil })
    }

    /// Saves `minutesPerDay` for the apps and sites of today's plan.
    package func saveUsageEstimate(minutesPerDay: Int, plans: PlanTimeline, at now: Moment) throws {
        try set(minutesPerDay, for: .estimateMinutes, at: now.instant)
        guard let rule = plans.plan(on: now.day)?.draft.measuredRule, plans.firstOwnPlan != nil else {
            return try removeSetting(named: SettingKey.estimateScope.name)
        }
        let savedAt = try setting(named: SettingKey.estimateMinutes.name)?.updatedAt ?? now.instant
        try set(
            UsageEstimate.Scope(
                apps: rule.apps, sites: rule.sites, feedsOnly: rule.feedsOnly, exceptions: rule.exceptions),
            for: .estimateScope, at: savedAt)
    }

    package func removeUsageEstimate() throws {
        try removeSetting(named: SettingKey.estimateMinutes.name)
        try removeSetting(named: SettingKey.estimateScope.name)
    }
}

extension UsageEstimate {
    package static var changeSources: [ChangeSource] { [.setting(.estimateMinutes), .setting(.estimateScope)] }
}

extension SettingKey where Value == Int {
    fileprivate static let estimateMinutes = portable("earlierMinutes")
}

extension SettingKey where Value == UsageEstimate.Scope {
    fileprivate static let estimateScope = portable("earlierMinutesScope")
}
