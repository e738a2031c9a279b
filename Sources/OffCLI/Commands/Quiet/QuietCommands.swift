import OffApp
import OffCore
import OffFoundation
import OffRules

extension Command {
    static let quiet = Command(
        name: "quiet", summary: "Close everything in the plan for a while, or show how long that lasts",
        details:
            "A quiet time lasts from 1 minute to 24 hours. It grants no pass, and can be made longer but not shorter.",
        options: [.quietMinutes, .quietUntil], examples: ["quiet --minutes 90", "quiet --until 17:00"]
    ) { invocation in
        try invocation.requireAtMostOne(of: .quietMinutes, .quietUntil)
        let minutes = try invocation.integer(.quietMinutes)
        let time = try invocation.value(.quietUntil, expecting: ClockTime.expectedText) { ClockTime($0) }
        let managers = try invocation.managers(for: [.plan, .quiet, .sync])
        let (plans, now) = (managers.plan.timeline, managers.clock.now)
        if let minutes { managers.quiet.start(minutes: minutes, plans: plans, at: now) }
        if let time { managers.quiet.start(until: time, plans: plans, at: now) }
        try await invocation.reportQuiet(of: managers, hasChanged: minutes != nil || time != nil)
    }

    static let quietEnd = Command(name: "quiet end", summary: "End a quiet time, in its first minute only") {
        invocation in
        let managers = try invocation.managers(for: [.quiet, .sync])
        managers.quiet.end(at: managers.clock.now)
        try await invocation.reportQuiet(of: managers, hasChanged: true)
    }
}

extension Option {
    fileprivate static let quietMinutes = Option("minutes", "N", help: "For so many minutes from now")
    fileprivate static let quietUntil = Option("until", "TIME", help: "Until the clock next shows this time")
}

extension Invocation {
    @MainActor
    fileprivate func reportQuiet(of managers: AppManagers, hasChanged: Bool) async throws {
        try managers.quiet.error.throwIfPresent()
        let now = managers.clock.now
        let quiet = managers.quiet.running(at: now)
        try console.report(QuietReport(quiet, at: now)) {
            quiet.map { "Quiet until \($0.endName(at: now)). Everything in your plan is closed." }
                ?? "No quiet time is running."
        }
        guard hasChanged, let sync = managers.sync, sync.isOn else { return }
        await sync.sync(.urgent, at: now.instant)
        if let error = sync.error { console.warn("Your other devices do not know yet. \(error.localizedDescription)") }
    }
}
