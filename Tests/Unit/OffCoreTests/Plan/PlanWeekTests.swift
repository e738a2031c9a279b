import Testing

@testable import OffFoundation
@testable import OffRules

@Suite struct PlanWeekTests {
    private func lines(_ rules: [Rule]) -> [String] {
        let start = time("04:00")
        return PlanWeek(of: plan(rules).draft, dayStart: start).groups.map { group in
            ([group.title] + group.runs.map { "\($0.name): \($0.hoursText(dayStart: start))" })
                .joined(separator: " | ")
        }
    }

    @Test func planWeekCombinesAllRules() {
        #expect(
            lines(sixRules) == [
                "TikTok and YouTube Shorts | Every day: Closed all day", "Instagram | Every day: Open 19:00–23:00",
                "YouTube | Every day: Open 04:00–23:00",
                "Reddit and news.example | Mon–Fri: Open 04:00–09:00 and 17:00–23:00 | Sat–Sun: Open 04:00–23:00",
            ])
    }

    @Test func feedsAreGroupedSeparatelyOnlyWhenHoursDiffer() {
        let feeds = rule("feeds", .youtube) { $0.feedsOnly = [.youtube] }
        #expect(lines([feeds]) == ["YouTube’s feeds | Every day: Closed all day"])
        #expect(lines([feeds, rule("all", .youtube)]) == ["YouTube | Every day: Closed all day"])
        #expect(
            lines([feeds, rule("sunday", .youtube) { $0.days = [.sun] }]).last
                == "YouTube apart from its feeds | Mon–Sat: Open all day | Sun: Closed all day")
    }
}
