import Foundation
import Testing
import WebUI

@testable import OffApp
@testable import OffCore
@testable import OffDesktop
@testable import OffFoundation
@testable import OffRules
@testable import OffScreens
@testable import OffStorage

/// Checks on random histories that the records support every statement on Home, Progress and the insight screen.
@MainActor struct ScreenConsistencyTests {
    /// Three weeks under a 45-minute daily limit, with the expected result of each Day computed independently of Off.
    private struct Simulation {
        struct SimulatedDay {
            let answer: PlanAdherence?
            let minutes: Int
            let isWatched: Bool
            let isDisputed: Bool

            var isOverLimit: Bool { minutes > 50 && !isDisputed }
            var isKept: Bool { answer == .yes && !(isWatched && isOverLimit) }
        }

        var records = Records()
        var days: [Day: SimulatedDay] = [:]
        let baselineMinutes: Int

        init(random: inout SeededRandom, now: Moment) throws {
            var draft = PlanDraft(.halfHour, apps: [.instagram])
            draft.firstRule.dailyMinutes = 45
            let first = now.day.monday - 21
            records.plans = [PlanSnapshot(draft, createdAt: now.instant - 40 * 86_400, effectiveFrom: first)]
            baselineMinutes = random.pick([30, 120])
            records.settings = [
                try SettingSnapshot(.portable("earlierMinutes"), baselineMinutes, updatedAt: now.instant)
            ]
            let (watchProbability, answerProbability) = (random.pick([0, 0.6, 1, 1]), random.pick([0.3, 1, 1]))
            let (adherenceProbability, overuseProbability) = (random.pick([0.6, 1, 1]), random.pick([0, 0, 0.15, 1]))
            for day in first..<now.day {
                let answer: PlanAdherence = random.nextBool(adherenceProbability) ? .yes : random.pick([.partly, .no])
                let isAnswered = random.nextBool(answerProbability)
                let simulatedDay = SimulatedDay(
                    answer: isAnswered ? answer : nil,
                    minutes: random.nextBool(overuseProbability)
                        ? random.pick([51, 90, 200]) : random.pick([0, 10, 45, 50]),
                    isWatched: random.nextBool(watchProbability), isDisputed: isAnswered && random.nextBool(0.05))
                days[day] = simulatedDay
                let start = now.calendar.instant(of: ClockTime(hour: 12), on: day)
                if isAnswered {
                    let draft = CheckInDraft(adherence: answer, measurementWrong: simulatedDay.isDisputed)
                    records.checkIns.append(CheckInSnapshot(draft, day: day, updatedAt: start))
                }
                if simulatedDay.isWatched { records.watches.append(Watch(day: day, guardName: "Firefox")) }
                guard simulatedDay.minutes > 0 else { continue }
                let end = start + Double(60 * simulatedDay.minutes)
                records.usage.append(
                    UsageInterval(day: day, app: .app(.instagram), start: start, end: end, source: "extension"))
            }
        }

        func week(_ monday: Day) -> [SimulatedDay] { monday.week.compactMap { days[$0] } }
    }

    @Test func renderedTextMatchesRecords() throws {
        var random = SeededRandom(seed: 13)
        var matchedTexts: Set<String> = []
        for _ in 0..<60 {
            let clock = MockClock(now: PreviewContainer.instant)
            let now = DayCalendar(zone: clock.zone).moment(at: clock.now)
            let simulation = try Simulation(random: &random, now: now)
            var services = HostServices()
            (services.access, services.extensionPackager) = (.mock, MockExtensionPackager())
            let managers = AppManagers(
                storage: .mock(MockDatabase(simulation.records)), clock: clock, services: services)
            let hoursSinceLastSeen = random.pick([nil, 1, 47, 49, 240] as [Double?])
            if let hoursSinceLastSeen, let token = managers.access?.addDevice(named: "Firefox", scope: .guard)?.token {
                clock.now -= hoursSinceLastSeen * 3600
                _ = managers.access?.device(withToken: token)
                managers.access?.saveLastSeenTimes()
                clock.now = now.instant
            }
            managers.bootstrap.bootstrap(managers)
            let lastWeek = now.day.monday - 7
            let screens = VStack {
                HomeScreen()
                ProgressScreen()
                StreakScreen()
                InsightScreen(week: lastWeek)
            }
            let html = Renderer(NavigationStack { screens }.withManagers(managers)).render().html
            func expectText(_ text: String, onlyIf condition: Bool) {
                guard html.contains(text) else { return }
                matchedTexts.insert(text.hasSuffix(": Kept") ? "Kept" : text)
                #expect(condition, "“\(text)” with \(simulation.week(lastWeek))")
            }

            expectText("Enforced by", onlyIf: hoursSinceLastSeen ?? .infinity < 48)
            #expect(html.contains("Nothing is blocked") == (hoursSinceLastSeen == nil))
            for (day, simulatedDay) in simulation.days {
                expectText("\(day.longName): Kept", onlyIf: simulatedDay.isKept)
            }
            #expect(managers.stats.streakMetrics.totalDaysFollowed == simulation.days.values.count(where: \.isKept))

            let (week, previousWeek) = (simulation.week(lastWeek), simulation.week(lastWeek - 7))
            let excessMinutes = week.filter(\.isOverLimit).map { $0.minutes - 45 }.reduce(0, +)
            expectText("Every plan day kept", onlyIf: week.allSatisfy(\.isKept) && excessMinutes == 0)
            expectText("You kept your plan on all 7 days", onlyIf: week.allSatisfy(\.isKept) && excessMinutes == 0)
            expectText("Within your plan, as measured", onlyIf: week.allSatisfy { $0.isWatched && $0.minutes <= 50 })
            for positiveHeadline in ["A steady week", "A real step forward", "More kept than not", "Your use fell"] {
                expectText(positiveHeadline, onlyIf: excessMinutes <= 70)
            }
            expectText("Set your limit to", onlyIf: excessMinutes == 0)
            expectText(
                "Your use fell", onlyIf: week.map(\.minutes).reduce(0, +) < previousWeek.map(\.minutes).reduce(0, +))
            expectText(", up from", onlyIf: week.count(where: \.isKept) > previousWeek.count(where: \.isKept))
            let measuredDays = simulation.days.values.filter { day in
                let isContradicted =
                    [.no, .partly].contains(day.answer) && !day.isOverLimit && day.minutes < simulation.baselineMinutes
                return day.isWatched && !day.isDisputed && !isContradicted
            }
            let savedMinutes = measuredDays.map { simulation.baselineMinutes - $0.minutes }.reduce(0, +)
            expectText(" won back</", onlyIf: savedMinutes > 0 || measuredDays.isEmpty)
            expectText("more than before", onlyIf: savedMinutes < 0)
        }
        #expect(
            matchedTexts.isSuperset(of: [
                "Enforced by", "Kept", "Every plan day kept", "Your use fell", "more than before",
            ]))
    }
}
