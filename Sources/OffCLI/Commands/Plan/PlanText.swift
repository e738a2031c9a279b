import OffApp
import OffCore
import OffFoundation
import OffRules

/// Formats plans for command output.
@MainActor
enum PlanText {
    static let noPlan = "No plan yet. Run 'off' to make one, or try: off plan set --preset evening --apps instagram"

    static func line(for plan: PlanSnapshot) -> String { "\(plan.name): \(plan.draft.summary)" }

    /// Returns one row for `plan`, followed by one row per rule if it has several rules.
    static func rows(for plan: PlanSnapshot, label: String, prefix: String = "") -> [(label: String, value: String)] {
        guard plan.rules.count > 1 else { return [(label, prefix + line(for: plan))] }
        return [(label, prefix + plan.name)] + plan.rules.map { ("  \($0.name)", $0.sentence) }
    }

    static func pendingRows(for plan: PlanSnapshot, after active: PlanSnapshot?, today: Day) -> [(
        label: String, value: String
    )] {
        let prefix = "From \(plan.effectiveFrom == today + 1 ? "tomorrow" : plan.effectiveFrom.nameWithYear), "
        guard let active, max(active.rules.count, plan.rules.count) > 1 else {
            return rows(for: plan, label: "Pending", prefix: prefix)
        }
        return PlanOutcome.changes(from: active.draft, to: plan.draft).map {
            ("Pending", "\(prefix.dropLast(2)): \($0.sentence)")
        }
    }

    static func range(of planBreak: BreakSnapshot) -> String {
        "\(planBreak.from.nameWithYear) to \(planBreak.through.nameWithYear)"
    }
}

extension Invocation {
    /// Prints the active plan, the pending plan and the breaks, preceded by `message` if it is not `nil`.
    @MainActor
    func reportPlan(of managers: AppManagers, message: String? = nil) throws {
        let today = managers.clock.today
        let conflicts = managers.plan.timeline.findConflicts(at: managers.clock.now)
        let report = PlanReport(
            plan: managers.plan.activePlan, pendingPlan: managers.plan.pendingPlan,
            breaks: managers.plan.breaks.filter { $0.through >= today },
            conflicts: conflicts.isEmpty ? nil : conflicts.map(ConflictReport.init))
        try console.report(report) {
            var rows: [(label: String, value: String)] = []
            if let plan = report.plan {
                rows = PlanText.rows(for: plan, label: "Plan")
                rows += [
                    ("Since", plan.effectiveFrom.nameWithYear),
                    ("Reason", plan.reason), ("Instead", plan.replacement),
                ]
            }
            if let pending = report.pendingPlan {
                rows += PlanText.pendingRows(for: pending, after: report.plan, today: today)
            }
            rows += report.breaks.map { ("Break", PlanText.range(of: $0)) }
            rows += conflicts.map { ("Other edit", "\($0.title): \($0.other.summary)") }
            let details = rows.isEmpty ? PlanText.noPlan : console.formatTable(rows.filter { !$0.value.isEmpty })
            return message.map { "\($0)\n\n\(details)" } ?? details
        }
    }
}

private struct PlanReport: Encodable {
    @Nullable var plan: PlanSnapshot?
    @Nullable var pendingPlan: PlanSnapshot?
    let breaks: [BreakSnapshot]
    let conflicts: [ConflictReport]?

    private enum CodingKeys: String, CodingKey {
        case plan = "plan"
        case pendingPlan = "pendingPlan"
        case breaks = "breaks"
        case conflicts = "conflicts"
    }
}

private struct ConflictReport: Encodable {
    let part: PlanPart
    /// The version that made the edit that lost.
    let plan: PlanSnapshot

    init(_ conflict: PlanConflict) { (part, plan) = (conflict.part, conflict.version) }

    private enum CodingKeys: String, CodingKey {
        case part = "part"
        case plan = "plan"
    }
}
