import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules

/// Formats the human-readable output of `off status`.
@MainActor
struct StatusText {
    private static let maximumMonthCount = 6

    let managers: AppManagers
    let console: Console

    var text: String {
        let heading = console.styled(managers.clock.today.longName, .bold)
        let summary = managers.plan.hasPlan ? console.formatTable(summaryRows) : PlanText.noPlan
        let conflictText = console.formatConflicts(of: managers.checkIn.checkIns)
        return ["\(heading)\n\(summary)", months, scores, conflictText].filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    private var summaryRows: [(label: String, value: String)] {
        let now = managers.clock.now
        let card = managers.stats.card(for: now.day, pauses: [], usage: [], at: now)
        let today = [
            ("Today", card.state.name + (card.remarks.isEmpty ? "" : ". " + card.remarks.joined(separator: " ")))
        ]
        let status = managers.gate.status(at: now)
        let plan = managers.plan.activePlan.map { plan in
            let rules = status.ruleStatuses.map { ruleStatus in
                let ruleState = status.state(of: ruleStatus, at: now)
                let state =
                    ruleState.isClosed
                    ? ruleState.text : status.combineRuleStatus(ruleStatus, at: now).headline(at: now)
                return (
                    "  \(ruleStatus.rule.name)",
                    "\(state). \(ruleStatus.isTrial ? Trial.sentence(for: ruleStatus.rule) : ruleStatus.rule.sentence)"
                )
            }
            let ruleStatus =
                rules.count > 1 || status.reason == .quietTime
                ? "\(status.headline)."
                : status.ruleStatuses.first.map { status.combineRuleStatus($0, at: now).sentence(at: now) } ?? ""
            return [("Plan", rules.count > 1 ? plan.name : PlanText.line(for: plan)), ("Now", ruleStatus)]
                + (rules.count > 1 ? rules : [])
        }
        let pending = managers.plan.pendingPlan.map {
            PlanText.pendingRows(for: $0, after: managers.plan.activePlan, today: now.day)
        }
        let week = managers.stats.weekDays.map { "\($0.day.weekday.shortName) \(symbol(for: $0.state))" }
        let progress = [("Streak", managers.stats.streakMetrics.summaryText), ("Week", week.joined(separator: "  "))]
        let protection = managers.protection.protection(at: now)
        let blocking = [("Blocking", "\(protection.headline).\(protection.detail.map { " \($0)" } ?? "")")]
        let time = managers.stats.timeWonBack.map { [("Time", "\($0.headline). \($0.detail) \($0.basisText)")] }
        let trial = managers.trial.trials.progress(plans: managers.plan.timeline, at: now).flatMap {
            $0.isCurrent
                ? [("Trial", ["\($0.headline).", $0.detail, $0.notice].compactMap(\.self).joined(separator: " "))] : nil
        }
        let unconfirmedCount = managers.stats.dayHistory.daysToConfirm.count
        let confirmationHint =
            "\(unconfirmedCount.counting("day")) measured within your plan. Run: off check-in --confirm-measured"
        return [
            today, plan ?? [], pending ?? [], trial ?? [], blocking, progress, time ?? [],
            unconfirmedCount > 0 ? [("To confirm", confirmationHint)] : [],
        ]
        .flatMap(\.self)
    }

    private func symbol(for state: DayState) -> String {
        switch state {
        case .kept: console.styled("✓", .green)
        case .partly: console.styled("½", .yellow)
        case .broken: console.styled("✗", .red)
        case .pending: "…"
        case .unknown: "?"
        case .rest: "–"
        case .upcoming: console.styled("·", .dim)
        }
    }

    private var months: String {
        console.formatTable(
            managers.stats.adherenceMonths.suffix(Self.maximumMonthCount).map { month in
                let stateLabels: [(DayState, String)] = [
                    (.kept, "kept"), (.partly, "partly"), (.broken, "not kept"), (.unknown, "unanswered"),
                ]
                let counts = stateLabels.filter { month.count(of: $0.0) > 0 }.map { "\(month.count(of: $0.0)) \($0.1)" }
                let rate = month.rate.map { String(format: "%3.0f%%", $0 * 100) } ?? "   –"
                let detail = counts.isEmpty ? "no check-ins yet" : counts.joined(separator: ", ")
                return ("\(month.month.shortName) \(month.month.year)", "\(rate)  \(detail)")
            })
    }

    private var scores: String {
        console.formatTable(
            managers.attribute.scores.map {
                ($0.attribute.name, "\((" " + $0.score.oneDecimalText).suffix(4))  \($0.momentum.rawValue)")
            })
    }
}

extension Streak {
    /// The streak as text, such as "9 days, 1 in reserve (best 12)".
    var summaryText: String {
        let reserveText = reserve > 0 ? ", \(reserve) in reserve" : ""
        return "\(current.counting("day"))\(reserveText)\(bestEver > current ? " (best \(bestEver))" : "")"
    }
}
