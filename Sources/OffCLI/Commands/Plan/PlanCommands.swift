import OffApp
import OffCore
import OffFoundation
import OffRules

extension Command {
    static let plan = Command(name: "plan", summary: "Show the plan, any pending change, and coming breaks") {
        invocation in
        try invocation.reportPlan(of: invocation.managers(for: [.planHistory]))
    }

    static let planCancel = Command(name: "plan cancel", summary: "Cancel the change that waits for tomorrow") {
        invocation in
        let managers = try invocation.managers(for: [.planHistory])
        managers.plan.cancelPendingChange(at: managers.clock.now)
        try managers.plan.error.throwIfPresent()
        try invocation.reportPlan(of: managers, message: "The pending change is cancelled.")
    }

    static let planDismiss = Command(
        name: "plan dismiss", summary: "Stop listing the edits that lost to a later one on another device"
    ) { invocation in
        let managers = try invocation.managers(for: [.planHistory])
        managers.plan.dismissConflicts(at: managers.clock.now)
        try managers.plan.error.throwIfPresent()
        try invocation.reportPlan(of: managers, message: "The other edits are dismissed.")
    }

    static let planHistory = Command(name: "plan history", summary: "List the plan's versions, newest first") {
        invocation in
        let plans = try invocation.managers(for: [.planHistory]).plan.planHistory
        try invocation.console.report(["plans": plans]) {
            let rows = plans.map { ($0.effectiveFrom.description, PlanText.line(for: $0)) }
            return rows.isEmpty ? PlanText.noPlan : invocation.console.formatTable(rows)
        }
    }

    static let planBreak = Command(
        name: "plan break", summary: "Rest the plan for a holiday or an illness",
        details: "A break starts tomorrow at the earliest. Its days are rest days, and leave the streak as it is.",
        options: [.breakStart, .breakEnd], examples: ["plan break --from 2026-04-03 --through 2026-04-06"]
    ) { invocation in
        let managers = try invocation.managers(for: [.planHistory])
        let now = managers.clock.now
        let from = try invocation.day(.breakStart, today: now.day) ?? now.furthestDay + 1
        managers.plan.addBreak(from: from, through: try invocation.day(.breakEnd, today: now.day) ?? from, at: now)
        try managers.plan.error.throwIfPresent()
        try invocation.reportPlan(of: managers, message: "The break is planned.")
    }

    static let planResume = Command(
        name: "plan resume", summary: "End the break that is running, or drop the next one", options: [.breakDay]
    ) { invocation in
        let managers = try invocation.managers(for: [.planHistory])
        let now = managers.clock.now
        let day = try invocation.day(.breakDay, today: now.day)
        let next = managers.plan.breaks.first { $0.through >= now.furthestDay }
        guard let selected = day.map(managers.plan.timeline.planBreak(on:)) ?? next else { throw PlanError.noSuchBreak }
        managers.plan.endBreak(id: selected.id, at: now)
        try managers.plan.error.throwIfPresent()
        try invocation.reportPlan(of: managers, message: "The break from \(PlanText.range(of: selected)) is ended.")
    }
}

extension Option {
    fileprivate static let breakStart = Option("from", "DAY", help: "The first day; tomorrow by default")
    fileprivate static let breakEnd = Option("through", "DAY", help: "The last day; the first by default")
    fileprivate static let breakDay = Option("day", "DAY", help: "End the break that holds this day instead")
}
