import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules

// Helpers that parse test literals. An invalid literal is a bug in the test, so it traps.

private func requireParsed<Value>(_ value: Value?, _ text: String) -> Value {
    guard let value else { fatalError("\(text) is not a \(Value.self)") }
    return value
}

func day(_ text: String) -> Day { requireParsed(Day(text), text) }
func time(_ text: String) -> ClockTime { requireParsed(ClockTime(text), text) }
func instant(_ text: String) -> Date { requireParsed(Date(rfc3339: text), text) }
func zone(_ name: String) -> TimeZone { requireParsed(TimeZone(identifier: name), name) }
func address(_ text: String) -> WebAddress { requireParsed(WebAddress(text), text) }
func domain(_ text: String) -> Site { requireParsed(Site(text), text) }
func ratings(_ numbers: [Attribute: Int]) -> Ratings { requireParsed(try? Ratings(validating: numbers), "\(numbers)") }
func window(_ start: String, _ end: String) -> TimeWindow { TimeWindow(start: time(start), end: time(end)) }

/// Parses `text` as "2026-03-18 09:00" in UTC or as an RFC 3339 instant.
func moment(_ text: String, in name: String = "UTC") -> Moment {
    DayCalendar(zone: zone(name)).moment(at: instant(text.count == 16 ? text + ":00Z" : text))
}

func plan(
    _ preset: PlanPreset, apps: [SocialApp] = [.instagram], from first: String = "2026-03-02",
    _ edit: (inout Rule) -> Void = { _ in }
) -> PlanSnapshot {
    var draft = PlanDraft(preset, apps: apps)
    edit(&draft.firstRule)
    return PlanSnapshot(draft, createdAt: instant(first + "T08:00:00Z"), effectiveFrom: day(first))
}

func rule(_ name: String, _ apps: SocialApp..., edit: (inout Rule) -> Void = { _ in }) -> Rule {
    var rule = Rule(name: name)
    rule.apps = apps
    edit(&rule)
    return rule
}

func plan(_ rules: [Rule], from first: String = "2026-03-02") -> PlanSnapshot {
    var draft = PlanDraft()
    draft.rules = rules
    return PlanSnapshot(draft, createdAt: instant(first + "T08:00:00Z"), effectiveFrom: day(first))
}

/// The rules of the example plan in docs/plans.md.
let sixRules = [
    rule("main", .tiktok),
    rule("instagram", .instagram) { ($0.boundary, $0.dailyMinutes) = (.windows([window("19:00", "23:00")]), 20) },
    rule("shorts") { ($0.sites, $0.isStrict) = ([domain("youtube.com/shorts")], true) },
    rule("youtube", .youtube) { ($0.days, $0.boundary, $0.dailyMinutes) = (Weekday.mondayToFriday, .anytime, 45) },
    rule("work", .reddit) {
        ($0.sites, $0.exceptions) = ([domain("news.example")], [domain("reddit.com/r/swift")])
        ($0.days, $0.boundary) = (Weekday.mondayToFriday, .closed([window("09:00", "17:00")]))
    },
    rule("night") { ($0.isWholePlan, $0.boundary) = (true, .closed([window("23:00", "04:00")])) },
]

extension Rule {
    func appOrSite(covering address: WebAddress) -> AppOrSite? {
        TargetIndex([self]).target(of: address).flatMap { covers($0) ? $0.app : nil }
    }
}

func use(_ app: SocialApp, _ start: String, minutes: Double, source: String = "extension") -> UsageInterval {
    let from = moment(start)
    return UsageInterval(
        day: from.day, app: .app(app), start: from.instant, end: from.instant + minutes * 60, source: source)
}
