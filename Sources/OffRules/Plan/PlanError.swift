import OffFoundation

package enum PlanError: ManagerError, Equatable {
    case noApps
    case wholePlanWithoutTargets
    case allExcepted
    case exceptionOutsideRule(Site)
    case siteIsExcepted(Site)
    case noRuleName
    case duplicateRule(String)
    case noSuchRule(String, among: [String])
    case lastRule
    case tooManyRules
    indirect case inRule(RuleValidationError)
    case noDays
    case noName
    case noWindows
    case emptyWindow(ClockTime)
    case anytimeNeedsLimit
    case invalidSite(String)
    case ambiguousSite(Site)
    case invalidMinutes(Int)
    case invalidOpens(Int)
    case invalidPasses(Int)
    case feedsOnlyWithoutApp(SocialApp)
    case tooManySites
    case tooManyExceptions
    case tooManyWindows
    case textTooLong(field: String, limit: Int)
    case noPendingChange
    case noConflict
    case clockBehind(Day)
    case breakTooSoon
    case breakEndsBeforeStart
    case breakTooLong
    case breakOverlaps(from: Day, through: Day)
    case noSuchBreak
    case storage(StorageError)

    package var code: String {
        switch self {
        case .noApps: "noApps"
        case .wholePlanWithoutTargets: "wholePlanOfNothing"
        case .allExcepted: "allExcepted"
        case .exceptionOutsideRule: "exceptionOutsideRule"
        case .siteIsExcepted: "siteIsExcepted"
        case .noRuleName: "noRuleName"
        case .duplicateRule: "duplicateRule"
        case .noSuchRule: "noSuchRule"
        case .lastRule: "lastRule"
        case .tooManyRules: "tooManyRules"
        case .inRule(let error): error.code
        case .noDays: "noDays"
        case .noName: "noName"
        case .noWindows: "noWindows"
        case .emptyWindow: "emptyWindow"
        case .anytimeNeedsLimit: "anytimeNeedsLimit"
        case .invalidSite: "invalidSite"
        case .ambiguousSite: "siteInDoubt"
        case .invalidMinutes: "invalidMinutes"
        case .invalidOpens: "invalidOpens"
        case .invalidPasses: "invalidPasses"
        case .feedsOnlyWithoutApp: "feedsOnlyWithoutApp"
        case .tooManySites: "tooManySites"
        case .tooManyExceptions: "tooManyExceptions"
        case .tooManyWindows: "tooManyWindows"
        case .textTooLong: "textTooLong"
        case .noPendingChange: "noPendingChange"
        case .noConflict: "noConflict"
        case .clockBehind: "clockBehind"
        case .breakTooSoon: "breakTooSoon"
        case .breakEndsBeforeStart: "breakEndsBeforeStart"
        case .breakTooLong: "breakTooLong"
        case .breakOverlaps: "breakOverlaps"
        case .noSuchBreak: "noSuchBreak"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .noApps: "Choose at least one app or site."
        case .wholePlanWithoutTargets: "A rule for the whole plan needs another rule that names an app or a site."
        case .allExcepted: "The exceptions leave this rule nothing to cover. Remove one."
        case .exceptionOutsideRule(let site):
            "The exception \(site.name.quoted) is not part of any app or site in this rule. Remove it, or add its site."
        case .siteIsExcepted(let site):
            "That rule leaves \(site.name.quoted) open as an exception. Remove the exception from the rule instead."
        case .noRuleName: "Give the rule a name."
        case .duplicateRule(let name): "There is already a rule called \(name.quoted). Choose another name."
        case .noSuchRule(let name, let ruleNames):
            "There is no rule called \(name.quoted). The plan has \(ruleNames.isEmpty ? "none" : ruleNames.map(\.quoted).listed())."
        case .lastRule: "A plan needs at least one rule. Change this one, or take a break."
        case .tooManyRules: "A plan can have up to \(PlanDraft.ruleLimit) rules. Remove one first."
        case .inRule(let ruleError): ruleError.errorDescription
        case .noDays: "Choose at least one day of the week."
        case .noName: "Give the plan a name."
        case .noWindows: "Add at least one window."
        case .emptyWindow(let time): "A window cannot start and end at \(time.name). Change one of its times."
        case .anytimeNeedsLimit: "A rule that is open at any time needs a limit on minutes or opens, or a pause first."
        case .invalidSite(let text): "\(text.quoted) is not a site. Type one such as news.example.org."
        case .ambiguousSite(let site): "Say whether you mean all of \(site.wholeSite.name) or only \(site.name.quoted)."
        case .invalidMinutes(let count):
            "Minutes a day must be from 1 to \(Rule.minuteLimits.upperBound), not \(count)."
        case .invalidOpens(let count): "Opens a day must be from 1 to \(Rule.openLimits.upperBound), not \(count)."
        case .invalidPasses(let count): "Passes a day must be from 0 to \(Rule.passLimits.upperBound), not \(count)."
        case .feedsOnlyWithoutApp(let app):
            "\(app.name) is limited to its feeds but is not among the rule’s apps. Add it."
        case .tooManySites: "A plan can have up to \(PlanDraft.siteLimit) sites. Remove some."
        case .tooManyExceptions: "A plan can have up to \(PlanDraft.exceptionLimit) exceptions. Remove some."
        case .tooManyWindows: "A rule can have up to \(Rule.windowLimit) windows. Remove some."
        case .textTooLong(let field, let limit):
            "The \(field) can have up to \(TextLimit.describe(characterLimit: limit)). Shorten it."
        case .noPendingChange: "No change is waiting, so there is nothing to cancel."
        case .noConflict: "No part of the plan was edited on two devices, so there is nothing to dismiss."
        case .clockBehind(let day):
            "Off has records of \(day.nameWithYear), and this device’s clock shows an earlier day. Set the clock right."
        case .breakTooSoon: "A break can start tomorrow at the earliest. Choose a later first day."
        case .breakEndsBeforeStart: "The break ends before it starts. Choose a later last day."
        case .breakTooLong: "A break can last up to \(BreakSnapshot.dayLimit) days. Choose an earlier last day."
        case .breakOverlaps(let from, let through):
            "There is already a break from \(from.nameWithYear) to \(through.nameWithYear). Choose other days, or end it first."
        case .noSuchBreak: "There is no such break, or it is already over."
        case .storage(let error): error.errorDescription
        }
    }
}

/// A validation error of one rule in a plan with several rules.
package struct RuleValidationError: CodedError, Equatable {
    package let rule: String
    package let cause: PlanError

    package var code: String { cause.code }
    package var errorDescription: String? { "In the rule \(rule.quoted): \(cause.localizedDescription)" }
}
