import Foundation
import OffFoundation

extension Schedule {
    private static let minimumDayCount = 28
    private static let maximumDayCount = 400

    /// - Parameter lastDay: The last Day to compile. By default, the schedule covers at least 28 Days.
    package init(_ gate: Gate, at now: Moment, through lastDay: Day? = nil) {
        let table = Self.makeTargetTable(of: gate.targets(at: now))
        // Includes the targets of stored usage, which may be obsolete or reported by a phone.
        let knownTargets = (table.map(\.target) + gate.usage.map(\.target) + gate.pauseConfirmations.map(\.target))
            .uniqued
        let compiler = Compiler(gate: gate, targets: knownTargets, now: now)
        let tracks = compiler.compileTracks(
            through: min(
                now.day + Self.maximumDayCount,
                lastDay ?? max(now.day + Self.minimumDayCount, gate.steadyStateDay(after: now)))
        )
        let rules = gate.rules(at: now)
        self.init(
            now: now.instant, periods: tracks[0].periods, plans: tracks[0].plans, otherRules: Array(tracks.dropFirst()),
            quiet: compiler.compileQuietTrack(),
            quietTargets: gate.allTargetsRule(at: now).map { knownTargets.filter($0.covers).map(\.id) } ?? [],
            blindedFrom: gate.firstBlindedDay(at: now).map { now.calendar.instant(of: now.dayStart, on: $0) },
            targets: table.map(\.match),
            passes: gate.passes.filter { gate.end(of: $0) > now.instant }.map { pass in
                RunningPass(
                    app: pass.target.app, owner: pass.target.app.owner, start: pass.start, end: gate.end(of: pass),
                    lifts: rules.filter { gate.lifts($0, with: pass, at: now) }.map(\.name))
            },
            pauseConfirmations: gate.pauseConfirmations.map {
                Interval($0.target, day: now.calendar.moment(at: $0.at).day, start: $0.at, end: $0.at)
            },
            usage: gate.usage.map { Interval($0.target, day: $0.day, start: $0.start, end: $0.end) })
    }

    private static func makeTargetTable(of targets: TargetIndex) -> [(target: Target, match: TargetMatch)] {
        (targets.allSites.map(AppOrSite.site) + targets.apps.map(AppOrSite.app)).flatMap { subject in
            let app: SocialApp? = if case .app(let app) = subject.owner { app } else { nil }
            let path: [String] = if case .site(let site) = subject { site.path } else { [] }
            func makeEntry(isFeed: Bool?, _ site: SiteMatch) -> (target: Target, match: TargetMatch) {
                let target = Target(subject, isFeed: isFeed)
                return (
                    target,
                    TargetMatch(
                        id: target.id, owner: subject.owner, feed: isFeed, site: site, path: path,
                        allowedLinks: app?.allowedLinks)
                )
            }
            let fullMatch = SiteMatch(subject)
            guard let app, targets.feedsOnlyApps.contains(app) else { return [makeEntry(isFeed: nil, fullMatch)] }
            return [makeEntry(isFeed: true, fullMatch.feeds(of: app)), makeEntry(isFeed: false, fullMatch)]
        }
    }
}

private struct Compiler {
    let gate: Gate
    let targets: [Target]
    let now: Moment

    func compileTracks(through lastDay: Day) -> [Schedule.Track] {
        var days: [(start: Moment, ruleSetKey: Gate.RuleSetKey)] = []
        var rules: [Gate.RuleSetKey: [(rule: Rule, plan: Schedule.Plan)]] = [:]
        var moment = now.calendar.moment(at: min(now.instant, now.calendar.instant(of: now.dayStart, on: now.day)))
        while moment.day <= lastDay {
            let ruleSetKey = gate.ruleSetKey(of: moment)
            days.append((moment, ruleSetKey))
            if rules[ruleSetKey] == nil {
                rules[ruleSetKey] = gate.rules(at: moment).map { ($0, makePlan(of: $0, at: moment)) }
            }
            moment = moment.nextDayStart
        }
        return (0..<max(1, rules.values.map(\.count).max() ?? 1)).map { position in
            var track = Schedule.Track()
            var lastRuleSetKey: Gate.RuleSetKey?
            for (start, ruleSetKey) in days {
                let entry = rules[ruleSetKey]?.dropFirst(position).first
                if let entry, ruleSetKey != lastRuleSetKey, entry.plan != track.plans.last {
                    track.plans.append(entry.plan)
                }
                track.add(entry?.rule, from: start)
                lastRuleSetKey = ruleSetKey
            }
            return track
        }
    }

    func compileQuietTrack() -> Schedule.Track {
        var track = Schedule.Track()
        for quiet in gate.quietTimes where quiet.end > now.instant {
            for (moment, next) in Transitions(from: now.calendar.moment(at: quiet.start)) {
                guard moment.instant < quiet.end else { break }
                if next.instant > now.instant,
                    let plan = gate.allTargetsRule(at: moment).map({ makePlan(of: $0, at: moment) })
                {
                    if plan != track.plans.last { track.plans.append(plan) }
                    track.periods.append(
                        Schedule.Period(
                            day: moment.day, start: moment.instant, end: min(quiet.end, next.instant), state: .closed,
                            plan: track.plans.count - 1))
                }
            }
        }
        return track
    }

    private func makePlan(of rule: Rule, at moment: Moment) -> Schedule.Plan {
        let covered = targets.filter(rule.covers)
        let version = gate.timeline.plan(on: moment.day) ?? gate.timeline.plan(on: moment.furthestDay)
        var styles: [String: String] = [:]
        // A feeds-only rule also hides suggestions on the app's other pages.
        for target in rule.hidesSuggestions ? targets : [] {
            guard case .app(let app) = target.app.owner, covered.contains(where: { $0.app.owner == target.app.owner })
            else {
                continue
            }
            styles[target.id] = app.suggestionsStyle
        }
        return Schedule.Plan(
            rule: rule.name, title: version?.draft.rule(named: rule.name)?.title ?? rule.name,
            targets: covered.map(\.id), dailyMinutes: rule.dailyMinutes, dailyOpens: rule.dailyOpens,
            strict: rule.isStrict, pauseFirst: rule.pausesFirst, styles: styles, reason: version?.reason ?? "",
            replacement: version?.replacement ?? "", trial: rule.id == gate.trialRule(on: moment.day)?.id ? true : nil)
    }
}

extension Schedule.Track {
    /// Appends the periods of the Day that begins at `start`. `rule` must correspond to the last element of `plans`.
    fileprivate mutating func add(_ rule: Rule?, from start: Moment) {
        let edges = rule?.boundary.edges ?? []
        for (moment, next) in Transitions(from: start, times: { _ in edges }) {
            let state = rule?.hours(at: moment) ?? .rest
            if let last = periods.last, last.day == moment.day, last.state == state {
                periods[periods.count - 1].end = next.instant
            } else {
                let plan = rule == nil ? nil : plans.count - 1
                periods.append(
                    Schedule.Period(day: moment.day, start: moment.instant, end: next.instant, state: state, plan: plan)
                )
            }
            if next.day != start.day { break }
        }
    }
}

extension Schedule.Interval {
    fileprivate init(_ target: Target, day: Day, start: Date, end: Date) {
        self.init(app: target.app, owner: target.app.owner, target: target.id, day: day, start: start, end: end)
    }
}
