import Foundation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// Generates sample records for a user whose adherence improves. Focus and control correlate with kept Days and the
/// other attributes barely do, so the evidence includes both clear and unclear verdicts.
struct SampleDataGenerator {
    private static let notes = [
        "Left the phone in the kitchen and finished a chapter.", "Long meeting, then straight to the feed.",
        "Walked instead. Slept better for it.", "Restless after lunch, but it passed.", "Called a friend instead.",
    ]
    private static let effects: [Attribute: Double] = [.focus: 1.9, .control: 2.2, .clarity: 0.7, .energy: 0.2]

    var records = Records()

    private var random = SeededRandom(seed: 7)
    private let now: Moment
    private let firstDay: Day

    init(days: Int, until now: Moment) {
        self.now = now
        firstDay = now.day - days
        for (attribute, value) in zip(Attribute.allCases, [4, 3, 5, 5, 3, 6]) {
            records.baseline[attribute] = AttributeRating(rawValue: value)
        }
        addPlans()
        guard days > 0 else { return }
        for day in firstDay..<now.day { simulateDay(day) }
        addUsage(on: now.day, adherence: .yes)
        records.usage.removeAll { $0.end > now.instant }
        records.watches = (max(firstDay, now.day - 400)...now.day).map { Watch(day: $0, guardName: "Firefox") }
        if days > 7 { addHistory() }
    }

    mutating func addBrokenDay() {
        let draft = CheckInDraft(adherence: .no, urgeLevel: .tookOver, note: "A hard day. Tomorrow is another.")
        records.checkIns.upsert([CheckInSnapshot(draft, day: now.day - 1, updatedAt: instant(22, 0, on: now.day - 1))])
    }

    mutating func addPendingChange() {
        guard var draft = records.plans.last?.draft else { return }
        draft.apply(.sleep)
        records.plans.append(
            PlanSnapshot(draft, id: random.recordID(), createdAt: now.instant, effectiveFrom: now.day + 1))
    }

    /// Adds a plan of five rules from today, a pending change that loosens one, and usage toward a limit.
    mutating func addMultipleRules() {
        guard var draft = records.plans.last?.draft else { return }
        func rule(_ app: SocialApp, _ preset: PlanPreset, minutes: Int) -> Rule {
            var rule = Rule(name: app.name)
            rule.choose(preset)
            (rule.apps, rule.dailyMinutes) = ([app], minutes)
            return rule
        }
        var (video, work) = (rule(.youtube, .halfHour, minutes: 45), RuleTemplate.notAtWork.rule)
        video.days = Weekday.mondayToFriday
        (work.isWholePlan, work.apps, work.sites) = (false, [.reddit, .x], [Site(host: "news.example")])
        draft.name = PlanDraft.defaultPlanName
        draft.rules = [
            rule(.instagram, .evening, minutes: 20), video, RuleTemplate.noShortVideos.rule, work,
            RuleTemplate.notInBed.rule,
        ]
        for (day, minutes) in [(now.day, 20), (now.day + 1, 30)] {
            draft.firstRule.dailyMinutes = minutes
            records.plans.append(PlanSnapshot(draft, id: random.recordID(), createdAt: now.instant, effectiveFrom: day))
        }
        let start = max(now.instant - 1080, now.calendar.instant(of: now.dayStart, on: now.day))
        guard start < now.instant else { return }
        records.usage.append(
            UsageInterval(day: now.day, app: .app(.youtube), start: start, end: now.instant, source: "extension"))
    }

    /// Adds an eight-week trial whose stricter Days have low usage and ratings one point higher.
    mutating func addTrial(from first: Day) {
        let trial = Trial(
            id: random.recordID(), of: Trial.standardRule, measure: .wellbeing, length: .eightWeeks, from: first,
            createdAt: instant(20, 0, on: first - 1), rng: &random)
        records.trials = [trial]
        records.usage.removeAll { trial.kind(on: $0.day) == .stricter && $0.end > $0.start + 300 }
        records.checkIns = records.checkIns.map { checkIn in
            guard trial.kind(on: checkIn.day) == .stricter else { return checkIn }
            var draft = checkIn.draft
            for (attribute, value) in draft.ratings.numbers {
                draft.ratings[attribute] = AttributeRating(rawValue: min(10, value + 1))
            }
            return CheckInSnapshot(draft, day: checkIn.day, updatedAt: checkIn.updatedAt)
        }
    }

    /// Adds two weeks of browser history before the first plan.
    private mutating func addHistory() {
        for day in (firstDay - 14)..<firstDay {
            for (hour, app) in [(8, SocialApp.instagram), (13, .reddit), (20, .youtube), (22, .tiktok)] {
                let start = instant(hour, 0, on: day)
                let end = start + Double(random.number(in: 900...2400))
                records.usage.append(
                    UsageInterval(
                        day: day, app: .app(app), start: start, end: end, source: "firefox", isEstimated: true))
            }
        }
    }

    private mutating func addPlans() {
        var draft = PlanDraft(.evening, apps: [.instagram, .tiktok, .youtube, .reddit])
        draft.firstRule.feedsOnly = [.youtube]
        draft.reason = "I want my mornings back, and to finish the books I start."
        draft.replacement = "Read two pages"
        for (day, minutes) in [(firstDay, 60), (firstDay + 45, 45)] where day <= now.day {
            draft.firstRule.dailyMinutes = minutes
            records.plans.append(
                PlanSnapshot(draft, id: random.recordID(), createdAt: instant(4, 0, on: day), effectiveFrom: day))
        }
    }

    private mutating func simulateDay(_ day: Day) {
        let progress = min(1, Double(day - firstDay) / 110)
        let isKept = now.day - day <= 9 || random.nextBool(0.55 + 0.3 * progress - (day.weekday.isWeekend ? 0.15 : 0))
        let adherence: PlanAdherence = isKept ? .yes : random.nextBool(0.6) ? .partly : .no
        addUsage(on: day, adherence: adherence)
        addPauses(on: day, isKept: isKept, practice: progress)
        guard now.day - day <= 9 || random.nextBool(0.95) else { return }

        var draft = CheckInDraft(adherence: adherence, note: random.nextBool(0.2) ? random.pick(Self.notes) : "")
        for attribute in Attribute.allCases where random.nextBool(0.93) {
            let start = Double(records.baseline[attribute]?.rawValue ?? 5)
            let level = start + 1.3 * progress + (isKept ? Self.effects[attribute] ?? 0 : 0) + 1.1 * random.normal()
            draft.ratings[attribute] = AttributeRating(rawValue: min(10, max(1, Int(level.rounded()))))
        }
        let urgeStrength = (isKept ? 1.5 : 2.5) - progress + 0.6 * random.normal()
        draft.urgeLevel = UrgeLevel(stored: min(3, max(0, Int(urgeStrength.rounded()))))
        records.checkIns.append(CheckInSnapshot(draft, day: day, updatedAt: instant(21, 30, on: day)))
    }

    private mutating func addPauses(on day: Day, isKept: Bool, practice progress: Double) {
        for _ in 0..<random.number(in: isKept ? 0...2 : 1...4) {
            let at = instant(random.pick([8, 11, 14, 15, 15, 16, 22, 22, 22, 23]), random.number(in: 0...59), on: day)
            let isResisted = isKept || random.nextBool(0.3 + 0.3 * progress)
            records.urges.append(
                UrgeSnapshot(
                    id: random.recordID(), at: at, day: day,
                    app: .app(random.pick([.instagram, .instagram, .tiktok, .reddit])),
                    need: random.pick([
                        .automatic, .automatic, .tiredness, .tiredness, .distraction, .anxiety, .connection, nil,
                    ]),
                    outcome: isResisted ? .resisted : .gaveIn))
        }
    }

    private mutating func addUsage(on day: Day, adherence: PlanAdherence) {
        let violationHours = adherence == .yes ? [] : adherence == .partly ? [22] : [8, 15, 22, 23]
        for minute in [19 * 60, 19 * 60 + 40, 20 * 60 + 20] + violationHours.map({ $0 * 60 }) {
            let start = instant(0, minute + random.number(in: 0...20), on: day)
            let seconds = random.number(in: (19 * 60..<21 * 60).contains(minute) ? 180...840 : 600...1800)
            let app = random.pick([SocialApp.instagram, .instagram, .instagram, .tiktok, .tiktok, .youtube, .reddit])
            records.usage.append(
                UsageInterval(day: day, app: .app(app), start: start, end: start + Double(seconds), source: "extension")
            )
        }
    }

    private func instant(_ hour: Int, _ minute: Int, on day: Day) -> Date {
        now.calendar.instant(of: ClockTime(hour: hour, minute: minute), on: day)
    }
}
