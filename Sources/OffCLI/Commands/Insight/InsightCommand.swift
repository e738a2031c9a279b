import OffApp
import OffCore
import OffFoundation
import OffInsight
import OffRules

extension Command {
    static let insight = Command(
        name: "insight", summary: "Show last week's insight, and whether your plan is working",
        details: """
            A week needs four check-ins, or four days on which use was being measured. If you have agreed to a language \
            model (see 'off ai'), it words last week's insight; should that fail, you get Off's own wording and the \
            reason, and the exit status is still 0.
            """,
        options: [InsightOption.week, InsightOption.offline], examples: ["insight", "insight --week 2026-03-02 --json"]
    ) { invocation in
        let managers = try invocation.managers(for: [.insights, .trends, .trialOutcomes, .ai])
        let (insights, today) = (managers.insight, managers.clock.today)
        let requestedWeek = try invocation.day(InsightOption.week, today: today)?.monday
        let week = requestedWeek ?? insights.availability.week
        if let week {
            insights.loadActivity([week], urges: managers.urge.readPauses, usage: managers.usage.readIntervals)
            insights.open(week, model: invocation.has(InsightOption.offline) ? nil : managers.ai?.model)
            await insights.waitForGeneration(week)
        }
        switch insights.error {
        // Storing the insight only marks it as read, so it can be shown without that.
        case .storage(let error)? where error.isWriteFailure: break
        default: try insights.error.throwIfPresent()
        }

        let insight = week.flatMap(insights.insight(for:))
        var report = InsightReport(insight: nil, evidence: managers.stats.evidence?.findings ?? [])
        if let insight {
            report.insight = InsightReport.Week(insight, attempt: insights.attempts[insight.week])
        } else if let requestedWeek {
            report.reason = "The week of \(requestedWeek.nameWithYear) is not over, or has too few check-ins."
        } else {
            report.reason = insights.availability.explanation
            if case .missingCheckIns(_, let missing) = insights.availability { report.missingCheckIns = missing }
        }
        try invocation.console.report(report) {
            let console = invocation.console
            let insightText = insight.map { console.text(of: $0, fallback: report.insight?.fallback, today: today) }
            let evidence = managers.stats.evidence.map { console.text(of: $0, trial: managers.stats.trialOutcome) }
            return [insightText ?? report.reason, evidence].compactMap(\.self).joined(separator: "\n\n")
        }
    }
}

private enum InsightOption {
    static let week = Option("week", "DAY", help: "Any date in an earlier week")
    static let offline = Option("offline", help: "Do not call a language model")
}

private struct InsightReport: Encodable {
    struct Week: Encodable {
        let week: Day
        let text: String
        let generatedBy: String
        let metrics: [WeekMetrics.Line]
        /// The error that prevented the use of the language model's text.
        let fallback: Failure?

        init(_ insight: WeeklyInsight, attempt: InsightManager.Attempt?) {
            (week, text, generatedBy) = (insight.week, insight.snapshot.text, insight.snapshot.generatedBy)
            metrics = insight.metrics.lines + insight.metrics.ratingLines
            if case .failed(let error) = attempt { fallback = Failure(error) } else { fallback = nil }
        }

        private enum CodingKeys: String, CodingKey {
            case week = "week"
            case text = "text"
            case generatedBy = "wordedBy"
            case metrics = "facts"
            case fallback = "fallback"
        }
    }

    @Nullable var insight: Week?
    let evidence: [Finding]
    /// The reason why `insight` is `nil`.
    var reason: String?
    var missingCheckIns: Int?

    private enum CodingKeys: String, CodingKey {
        case insight = "insight"
        case evidence = "evidence"
        case reason = "reason"
        case missingCheckIns = "missingCheckIns"
    }
}

extension Console {
    fileprivate func text(of insight: WeeklyInsight, fallback: Failure?, today: Day) -> String {
        let title = styled("\(insight.week.weekName(relativeTo: today)): \(insight.headline)", .bold)
        let passages = insight.passages.map { passage in
            (passage.heading.map { styled($0.rawValue, .green) + "\n" } ?? "") + passage.body
        }
        let author = "Worded by \(insight.snapshot.author)." + (fallback.map { " \($0.message)" } ?? "")
        return ([title] + passages + [styled(author, fallback == nil ? .dim : .yellow)]).joined(separator: "\n\n")
    }

    fileprivate func text(of evidence: Evidence, trial: TrialOutcome?) -> String {
        var parts = [styled("Is it working for me?", .bold)]
        if !evidence.findings(for: .kept).contains(where: \.isClear) { parts.append(Evidence.caveat) }
        for comparison in evidence.comparisons {
            let findings = evidence.findings(for: comparison)
            parts.append("\(styled(comparison.title, .green))\n\(evidence.summary(of: comparison))")
            guard findings.contains(where: { $0.verdict != .tooEarly }) else { continue }
            parts.append(
                formatTable(findings.map { ($0.measure.name, "\($0.verdict.name.padded(to: 9))  \($0.detail)") }))
        }
        if let alternative = evidence.alternative { parts.append(alternative) }
        let trialText =
            trial?.state == .running ? "Your trial is under way." : trial?.verdict == nil ? nil : trial?.sentence
        parts.append("\(trialText ?? Evidence.invitation) See: off trial")
        return parts.joined(separator: "\n\n")
    }
}
