import OffFoundation

/// The allowed hours of each app and site in a regular week under all rules, ignoring limits.
package struct PlanWeek: Equatable, Sendable {
    /// Consecutive weekdays with the same hours.
    package struct Run: Hashable, Sendable {
        package fileprivate(set) var days: ClosedRange<Weekday>
        /// The allowed ranges, in minutes since the day start.
        package let open: [Range<Int>]
    }

    /// The targets that have the same weekly hours.
    package struct Group: Hashable, Sendable {
        package fileprivate(set) var targets: [Target]
        package let runs: [Run]
    }

    package private(set) var groups: [Group] = []

    package init(of plan: PlanDraft, dayStart: ClockTime) {
        let rules = plan.resolvedRules
        let feedsOnlyApps = Set(rules.flatMap(\.feedsOnly).map(AppOrSite.app))
        let targets = plan.allTargetsRule.appsAndSites.flatMap { app in
            feedsOnlyApps.contains(app) ? [Target(app, isFeed: true), Target(app, isFeed: false)] : [Target(app)]
        }
        var runsByRules: [[Rule]: [Run]] = [:]
        for target in targets {
            let covering = rules.filter { $0.covers(target) }
            guard !covering.isEmpty else { continue }
            let runs = runsByRules[covering] ?? Self.runs(under: covering, dayStart: dayStart)
            runsByRules[covering] = runs
            if let index = groups.firstIndex(where: { $0.runs == runs }) {
                groups[index].targets.append(target)
            } else {
                groups.append(Group(targets: [target], runs: runs))
            }
        }
    }

    private static func runs(under rules: [Rule], dayStart: ClockTime) -> [Run] {
        let edges = rules.flatMap(\.boundary.edges).map { $0.minutes(since: dayStart) }
        let boundaryMinutes = Set(edges + [0, ClockTime.minutesPerDay]).sorted()
        var runs: [Run] = []
        for day in Weekday.allCases {
            var open: [Range<Int>] = []
            for (start, end) in zip(boundaryMinutes, boundaryMinutes.dropFirst()) {
                let time = ClockTime(minute: dayStart.minutes + start)
                guard rules.allSatisfy({ $0.hours(on: day, at: time, dayStart: dayStart) != .closed }) else { continue }
                open.append((open.last?.upperBound == start ? open.removeLast().lowerBound : start)..<end)
            }
            if let last = runs.last, last.open == open {
                runs[runs.count - 1].days = last.days.lowerBound...day
            } else {
                runs.append(Run(days: day...day, open: open))
            }
        }
        return runs
    }
}

extension PlanWeek.Group {
    /// The display names of the targets, such as "Instagram and YouTube’s feeds".
    package var title: String {
        Rule.formatTruncatedList(
            targets.compactMap { target in
                let hasBothParts = targets.count { $0.app == target.app } == 2
                return switch target.isFeed {
                case nil: target.app.title
                case true?: hasBothParts ? target.app.name : "\(target.app.name)’s feeds"
                case false?: hasBothParts ? nil : "\(target.app.name) apart from its feeds"
                }
            }.uniqued)
    }
}

extension PlanWeek.Run {
    /// The weekday range, such as "Mon–Fri".
    package var name: String {
        if days == .mon ... .sun { return "Every day" }
        return [days.lowerBound, days.upperBound].uniqued.map(\.shortName).joined(separator: "–")
    }

    /// Formats the allowed hours, such as "Open 19:00–21:00".
    package func hoursText(dayStart: ClockTime) -> String {
        if open.isEmpty { return "Closed all day" }
        if open == [0..<ClockTime.minutesPerDay] { return "Open all day" }
        let time = { ClockTime(minute: dayStart.minutes + $0) }
        return "Open " + open.map { "\(time($0.lowerBound).name)–\(time($0.upperBound).name)" }.listed()
    }
}
