import OffApp
import OffCore
import OffFoundation

extension Command {
    static let clock = Command(name: "clock", summary: "Show the day, and whether the clock has gone back") {
        invocation in
        let clock = try invocation.managers(for: []).clock
        try invocation.console.report(ClockReport(clock)) {
            guard let warning = clock.warning else { return clock.timeSummary }
            return switch clock.proposedCorrection {
            case .failure(let error): "\(warning)\n\(error.localizedDescription)"
            case .success(let correction) where correction.changesRecords:
                (["\(warning)\nIf the clock is right now, run: off clock confirm\nThat makes a backup, and then:"]
                    + correction.effects.map { "- \($0)" }).joined(separator: "\n")
            default: "\(warning) If the clock is right now, run: off clock confirm"
            }
        }
    }

    static let clockConfirm = Command(
        name: "clock confirm", summary: "Say that the clock is right now, after it was ahead by mistake",
        details: """
            Check-ins that the wrong clock dated move to today. A change of plan, a trial or a quiet time that it dated \
            is made again as of now. 'off clock' lists these first, and a backup is made before any of them changes.
            """,
        options: [.deleteFuture]
    ) { invocation in
        let clock = try invocation.managers(for: []).clock
        let result = clock.confirm(deletesFutureRecords: invocation.has(.deleteFuture))
        try clock.error.throwIfPresent()
        try invocation.console.report(ClockReport(clock)) {
            let backup = result?.backup.map { "The records as they were are in \($0.path)." }
            return ([clock.timeSummary] + (result?.correction.effects ?? []) + [backup].compactMap(\.self))
                .joined(separator: "\n")
        }
    }
}

extension Option {
    fileprivate static let deleteFuture = Option(
        "delete-future", help: "Delete the check-ins, use and pauses that are dated after today")
}

private struct ClockReport: Encodable {
    let today: Day
    let latestDay: Day

    @MainActor
    init(_ clock: ClockManager) { (today, latestDay) = (clock.today, clock.now.furthestDay) }

    private enum CodingKeys: String, CodingKey {
        case today = "today"
        case latestDay = "latestDay"
    }
}

extension ClockManager {
    fileprivate var timeSummary: String { "It is \(now.time) on \(now.date.nameWithYear)." }
}
