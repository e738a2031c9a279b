import OffCore
import OffDesktop
import OffFoundation
import OffInsight
import OffRules
import OffStorage
import OffTransfer

/// A unit of app state that is loaded together. Each Manager has at least one, and a command names those that it needs.
///
/// The cases are in load order: each follows all topics that it needs.
package enum Topic: CaseIterable, Sendable {
    /// The day start and time zone. It is always loaded, and all other topics depend on it.
    case clock
    case settings
    /// The rules of recent and future Days.
    case plan
    /// Extends `plan` to the rules of every Day, and to conflicts.
    case planHistory
    case checkIns
    case checkInForm
    case urges
    case quiet
    case trials
    /// The usage of yesterday and today.
    case usage
    /// The usage in `recentDays`.
    case usageHistory
    /// The watched Days and their usage summaries.
    case watches
    case moods
    case journal
    /// The baseline and the scores derived from it.
    case attributes
    case gate
    /// The iPhone's shields.
    case shields
    /// The Day states, and the streak, week and months derived from them.
    case stats
    case timeWonBack
    case trends
    case trialOutcomes
    case insights
    case ai
    case imports
    case backups
    case sync
    case access
    case dns
    case reminders
    case library
    case analytics
    case paywall
    case `guard`
    case login
    case network
    case privacy
    case protection

    package static let all = Set(allCases)
}

extension Topic {
    /// The switch has no `default`, so a case without a definition does not compile.
    @MainActor
    func makeDefinition(for managers: AppManagers) -> TopicDefinition {
        let (clock, plan, checkIn, urge, usage) = (
            managers.clock, managers.plan, managers.checkIn, managers.urge, managers.usage
        )
        let (watch, mood, stats, insight) = (managers.watch, managers.mood, managers.stats, managers.insight)
        switch self {
        case .clock:
            // `BootstrapManager` loads the clock before every reload.
            return TopicDefinition(clock, observes: clock.observedData) { _ in }
        case .settings:
            let settings = managers.settings
            return TopicDefinition(settings, observes: settings.observedData, blockingError: settings.error) { _ in
                settings.load()
            }
        case .plan:
            let decisiveCheckIns = ChangeSource.records(CheckInSnapshot.self) { [timeline = plan.timeline] key in
                Int(key).map { timeline.dependsOnAnswer(on: Day(number: $0)) } ?? true
            }
            return TopicDefinition(plan, observes: plan.observedData + [decisiveCheckIns], blockingError: plan.error) {
                _ in
                plan.load(includesHistory: managers.bootstrap.requestedTopics.contains(.planHistory), at: clock.now)
            }
        case .planHistory:
            return TopicDefinition(plan, observes: [], needs: [.plan]) { _ in }
        case .checkIns:
            return TopicDefinition(checkIn, observes: checkIn.observedData, blockingError: checkIn.error) {
                checkIn.load(today: clock.today, changes: $0)
            }
        case .checkInForm:
            let form = managers.checkInForm
            return TopicDefinition(form, observes: form.observedData) { _ in form.load() }
        case .urges:
            return TopicDefinition(urge, observes: urge.observedData, blockingError: urge.error) {
                managers.shield?.collectPresses(at: clock.now, save: urge.add)
                urge.load(at: clock.now, changes: $0)
            }
        case .quiet:
            let quiet = managers.quiet
            return TopicDefinition(quiet, observes: quiet.observedData, blockingError: quiet.error) { _ in
                quiet.load(at: clock.now)
            }
        case .trials:
            let trial = managers.trial
            return TopicDefinition(trial, observes: trial.observedData, blockingError: trial.error) { _ in trial.load()
            }
        case .usage:
            return TopicDefinition(usage, observes: usage.observedData, blockingError: usage.error) { _ in
                usage.loadLatest(at: clock.now)
            }
        case .usageHistory:
            return TopicDefinition(usage, observes: [], needs: [.usage], blockingError: usage.error) {
                usage.load(today: clock.today, changes: $0)
            }
        case .watches:
            return TopicDefinition(
                watch, observes: watch.observedData, needs: [.planHistory, .quiet, .usage], blockingError: watch.error
            ) { _ in watch.load(at: clock.now) }
        case .moods:
            return TopicDefinition(mood, observes: mood.observedData, blockingError: mood.error) {
                mood.load(today: clock.today, changes: $0)
            }
        case .journal:
            return TopicDefinition(managers.journal, observes: [], needs: [.checkIns, .moods]) { _ in
                managers.journal.load(checkIns: checkIn.checkIns, moods: mood.history)
            }
        case .attributes:
            let attribute = managers.attribute
            return TopicDefinition(
                attribute, observes: attribute.observedData, needs: [.checkIns], blockingError: attribute.error
            ) { _ in
                attribute.load()
                attribute.recomputeScoresIfNeeded(checkIns: checkIn.checkIns, today: clock.today)
            }
        case .gate:
            return TopicDefinition(managers.gate, observes: [], needs: [.plan, .urges, .quiet, .trials, .usage]) { _ in
            }
        case .shields:
            let shield = managers.shield
            return TopicDefinition(
                shield, observes: shield?.observedData, needs: [.gate], isStale: shield?.needsReload == true
            ) { _ in
                shield?.load(gate: managers.gate.current, days: clock.daySettings, at: clock.now)
            }
        case .stats:
            return TopicDefinition(stats, observes: [], needs: [.plan, .checkIns, .watches]) { _ in
                stats.recalculate(
                    dayHistory: DayHistory(
                        plans: plan.timeline, checkIns: checkIn.checkIns, usageSummaries: watch.usageSummaries,
                        today: clock.today))
            }
        case .timeWonBack:
            return TopicDefinition(stats, observes: [], needs: [.stats]) { _ in
                stats.recalculateTimeWonBack(estimate: watch.usageEstimate, readUsage: usage.intervals(in:))
            }
        case .trends:
            return TopicDefinition(
                stats, observes: [], needs: [.stats, .urges, .usageHistory, .moods],
                isStale: stats.hasResolvedPause(by: clock.now)
            ) { _ in
                stats.recalculateTrends(
                    urges: urge.interventions, usage: usage.intervals, moods: mood.moods, at: clock.now)
            }
        case .trialOutcomes:
            return TopicDefinition(stats, observes: [], needs: [.stats, .trials]) { _ in
                stats.recalculateTrials(managers.trial.trials, usage: usage.intervals(in:), at: clock.now)
            }
        case .insights:
            return TopicDefinition(
                insight, observes: insight.observedData, needs: [.stats, .urges, .usageHistory, .moods, .trials]
            ) {
                insight.load(
                    dayHistory: stats.dayHistory, urges: urge.interventions, usage: usage.intervals,
                    moods: mood.history, trials: managers.trial.trials, at: clock.now, changes: $0)
            }
        case .ai:
            // The API key is a secret and not a record, so its change is visible only in `terms`.
            let ai = managers.ai
            return TopicDefinition(ai, observes: ai?.observedData, isStale: ai?.terms != insight.terms) { _ in
                guard let ai else { return }
                ai.load()
                insight.updateContext(ai.terms)
            }
        case .imports:
            return TopicDefinition(managers.transfer, observes: []) { _ in managers.transfer.load() }
        case .backups:
            return TopicDefinition(managers.backup, observes: []) { _ in managers.backup.load() }
        case .sync:
            return TopicDefinition(managers.sync, observes: managers.sync?.observedData) { _ in managers.sync?.load() }
        case .access:
            return TopicDefinition(managers.access, observes: []) { _ in managers.access?.load() }
        case .dns:
            return TopicDefinition(managers.dns, observes: []) { _ in managers.dns?.reloadIfChanged() }
        case .reminders:
            let reminder = managers.reminder
            return TopicDefinition(reminder, observes: reminder?.observedData) { _ in reminder?.load() }
        case .library:
            let library = managers.library
            return TopicDefinition(library, observes: library?.observedData) { _ in library?.load() }
        case .analytics:
            let analytics = managers.analytics
            return TopicDefinition(analytics, observes: analytics?.observedData) { _ in analytics?.load() }
        case .paywall:
            return TopicDefinition(managers.paywall, observes: []) { _ in managers.paywall?.load() }
        case .guard:
            return TopicDefinition(managers.guard, observes: []) { _ in }
        case .login:
            return TopicDefinition(managers.login, observes: []) { _ in }
        case .network:
            return TopicDefinition(managers.network, observes: []) { _ in }
        case .privacy:
            return TopicDefinition(managers.privacy, observes: []) { _ in }
        case .protection:
            return TopicDefinition(managers.protection, observes: []) { _ in }
        }
    }
}
