import OffApp
import OffCore
import OffFoundation
import OffRules

extension Command {
    static let checkIn = Command(
        name: "check-in", summary: "Say how a day went",
        details: """
            On a plan day --kept is required; everything else is optional. Today and the seven days before it can be \
            filled in.

            --edit changes only the answers that are given. A rating or a mood of 'none' removes it.

            --confirm-measured answers yes for each of the last 31 days that was measured within your plan and has no answer.
            """,
        options: [.kept, .measurementWrong, .measurementRight] + Attribute.allCases.map(Option.rating)
            + [.mood, .urge, .note, .encoding, .day, .edit, .confirmMeasured],
        examples: [
            "check-in --kept yes --focus 7 --mood 4 --urge noticeable",
            "check-in --day yesterday --edit --kept partly --note -",
        ]
    ) { invocation in
        // Loading `.insights` regenerates last week's insight, which an edit may invalidate.
        let managers = try invocation.managers(for: [.stats, .insights, .backups])
        let now = managers.clock.now
        guard !invocation.has(.confirmMeasured) else { return try invocation.confirmMeasured(managers) }
        let day = try invocation.day(.day, today: now.day) ?? now.day
        managers.checkIn.save(
            try invocation.parseAnswers(), on: day, isEdit: invocation.has(.edit), plans: managers.plan.timeline,
            at: now)
        try managers.checkIn.error.throwIfPresent()
        managers.applyChanges()

        let streak = managers.stats.streakMetrics
        let state = managers.stats.dayHistory.status(of: day).state
        let saved = managers.checkIn.answers(on: day)
        try invocation.console.report(
            CheckInReport(checkIn: saved.checkIn, mood: saved.mood, state: state, streak: streak)
        ) {
            let isAdherenceIgnored =
                invocation.has(.kept) ? IgnoredAdherence(on: day, plans: managers.plan.timeline) : nil
            let card = DayCard(day: day, dayHistory: managers.stats.dayHistory, urges: [], streak: streak)
            let remarks = (isAdherenceIgnored.map { [$0.message] } ?? []) + card.remarks
            let remark = remarks.map { " \($0)" }.joined()
            let message =
                "Checked in for \(day.longName).\(remark)\(managers.plan.hasPlan ? " Streak: \(streak.summaryText)." : "")"
            let conflictText = invocation.console.formatConflicts(
                of: managers.checkIn.checkIns.filter { $0.day == day })
            return conflictText.isEmpty ? message : "\(message)\n\n\(conflictText)"
        }
        // Users who never run the server also need a daily backup. It runs after the result has been printed.
        await managers.backup.backUpIfDue(at: now)
        if let error = managers.backup.dailyError {
            invocation.console.warn(await invocation.makeRecoveryFailure(for: error).message)
        }
    }
}

private struct CheckInReport: Encodable {
    let checkIn: CheckInSnapshot?
    let mood: MoodSnapshot?
    let state: DayState
    let streak: Streak

    private enum CodingKeys: String, CodingKey {
        case checkIn = "checkIn"
        case mood = "mood"
        case state = "state"
        case streak = "streak"
    }
}

private struct ConfirmationReport: Encodable {
    let confirmed: [Day]
    let streak: Streak

    private enum CodingKeys: String, CodingKey {
        case confirmed = "confirmed"
        case streak = "streak"
    }
}

extension Invocation {
    @MainActor
    fileprivate func confirmMeasured(_ managers: AppManagers) throws {
        for other in command.options where other.name != Option.confirmMeasured.name {
            try requireAtMostOne(of: .confirmMeasured, other)
        }
        let days = managers.stats.dayHistory.daysToConfirm
        managers.checkIn.confirm(days, at: managers.clock.now)
        try managers.checkIn.error.throwIfPresent()
        managers.applyChanges()
        let streak = managers.stats.streakMetrics
        try console.report(ConfirmationReport(confirmed: days, streak: streak)) {
            days.isEmpty
                ? "No day is waiting to be confirmed."
                : "Confirmed \(days.count.counting("day")) as kept. Streak: \(streak.summaryText)."
        }
    }

    /// Returns the answers specified by the options.
    fileprivate func parseAnswers() throws -> [CheckInAnswer] {
        var answers: [CheckInAnswer] = []
        if let adherence: PlanAdherence = choice(.kept) { answers.append(.adherence(adherence)) }
        try requireAtMostOne(of: .measurementWrong, .measurementRight)
        if has(.measurementWrong) || has(.measurementRight) {
            answers.append(.measurementWrong(has(.measurementWrong)))
        }
        if let mood = text(.mood) { answers.append(.mood(Int(mood).flatMap(Mood.init(rawValue:)))) }
        if let level: UrgeLevel = choice(.urge) { answers.append(.urgeLevel(level)) }
        if let note = text(.note) { answers.append(.note(note)) }
        for attribute in Attribute.allCases {
            guard let text = text(.rating(attribute)) else { continue }
            let rating = Int(text).flatMap(AttributeRating.init(rawValue:))
            if rating == nil && text != "none" {
                // A non-numeric value throws `ArgumentError`, and a number outside the scale throws `invalidRating`.
                _ = try value(.rating(attribute), expecting: "a whole number from 1 to 10") { Double($0) }
                throw CheckInError.invalidRating(attribute, text)
            }
            answers.append(.rating(attribute, rating))
        }
        return answers
    }
}

extension Option {
    fileprivate static let kept = Option(
        "kept", "ANSWER", .cases(of: PlanAdherence.self), help: "Whether you kept your plan")
    fileprivate static let measurementWrong = Option("measurement-wrong", help: "Say that the measured use is wrong")
    fileprivate static let measurementRight = Option("no-measurement-wrong", help: "Take that back")
    fileprivate static let mood = Option(
        "mood", "N", .oneOf(Mood.allCases.map { "\($0.rawValue)" } + ["none"]), help: "Your mood, from awful to great")
    fileprivate static let urge = Option("urge", "LEVEL", .cases(of: UrgeLevel.self), help: "How strong the pull was")
    fileprivate static let note = Option.personal("note", help: "Up to \(CheckInDraft.noteLimit) characters")
    fileprivate static let day = Option("day", "DAY", help: "A date such as 2026-03-18, or yesterday; today by default")
    fileprivate static let confirmMeasured = Option(
        "confirm-measured", help: "Confirm the days measured within your plan")
    fileprivate static let edit = Option("edit", help: "Change a check-in that is already there")

    fileprivate static func rating(_ attribute: Attribute) -> Option {
        let (low, high) = attribute.scaleLabels
        return Option(attribute.rawValue, "N", help: "From 1 (\(low.lowercased())) to 10 (\(high.lowercased()))")
    }
}
