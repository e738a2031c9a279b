import OffCore
import OffFoundation
import OffRules
import OffTransfer
import OffUI

/// Displays the changes that an import would make, for the user to confirm.
struct ImportReview: View {
    private static let initialRowCount = 5

    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(ClockManager.self) private var clock
    @Environment(TransferManager.self) private var transfer
    @Environment(\.reload) private var reload
    @State private var visibleRowCount = initialRowCount

    let report: ImportReport
    let adopt: (@MainActor (PlanDraft) -> Void)?

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.regular) {
            HStack(spacing: Theme.Space.medium) {
                IconBadge(.document)
                TitleAndDetail(report.name, detail: sourceDescription)
            }
            if let usageTotals = adopt == nil ? report.use : report.recentUsage { HoursPerApp(use: usageTotals) }
            if let adopt, let suggestion = report.suggestion {
                suggestionSection(suggestion, adopt: adopt)
            } else {
                Notice(summary).announcing(summary)
                skippedRowsSection
                if !report.changesNothing { Button("Import", action: confirmImport).buttonStyle(.primary) }
            }
            Button(report.changesNothing ? "Close" : "Cancel", action: transfer.cancel)
                .buttonStyle(.quiet)
                .frame(maxWidth: .infinity)
        }
    }
}

extension ImportReview {
    private var sourceDescription: String {
        [report.formatsDescription, report.daysText].compactMap(\.self).joined(separator: " · ")
    }

    private var summary: String {
        let parts = report.parts.isEmpty ? "" : " It brings \(report.parts.listed())."
        return report.summary(isDone: false) + parts
    }

    @ViewBuilder private func suggestionSection(
        _ suggestion: PlanSuggestion, adopt: @escaping @MainActor (PlanDraft) -> Void
    )
        -> some View
    {
        VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
            Eyebrow("A plan that fits").foregroundStyle(.accent)
            Text(suggestion.draft.name).font(.cardTitle)
            Text(suggestion.draft.firstRule.sentence)
            Text(suggestion.reason).secondaryStyle()
        }
        .fullWidth()
        .padding(Theme.Space.regular)
        .filled(.accentFill)
        .announcing("Suggested plan: \(suggestion.draft.name)")
        skippedRowsSection
        Button("Keep history and plan") {
            adopt(suggestion.draft)
            confirmImport()
        }
        .buttonStyle(.primary)
        Button("Keep only the history", action: confirmImport).buttonStyle(.secondary)
    }

    @ViewBuilder private var skippedRowsSection: some View {
        ForEach(report.notes.uniqued, id: \.self) { Text($0).secondaryStyle() }
        if !report.skipped.isEmpty {
            VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                Text("Left out (\(report.skipped.count))").font(.label).heading(.h3)
                ForEach(report.skipped.indices.prefix(visibleRowCount), id: \.self) { index in
                    Text("\(report.skipped[index].location.sentenceCased): \(report.skipped[index].reason)")
                        .secondaryStyle()
                }
                if report.skipped.count > visibleRowCount {
                    Button("Show more") { visibleRowCount += 100 }.buttonStyle(.compact).fixedSize()
                }
            }
        }
    }

    private func confirmImport() {
        // This view is removed when saving starts, so the task captures its dependencies.
        Task { [analytics, reload, transfer, now = clock.currentMoment()] in
            await transfer.confirm(at: now)
            if case .done = transfer.state { analytics?.record(.did(.dataImported)) }
            reload()
        }
    }
}
