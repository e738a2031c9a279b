import OffApp
import OffCore
import OffFoundation
import OffUI

/// Displays the check-in notes one month at a time, or the results of a search.
struct JournalScreen: View {
    private struct SearchKey: Equatable {
        let query: String
        let revision: Int
    }

    private static let pageSize = 20

    @Environment(JournalManager.self) private var journal
    @State private var query = ""
    /// The search results, or `nil` if the query is empty.
    @State private var results: [JournalEntry]?
    @State private var visibleResultCount = pageSize
    @State private var selectedMonth: Month?

    var body: some View {
        let months = journal.months
        Page("Journal") {
            if let month = months.first(where: { $0.id == selectedMonth }) ?? months.first {
                SearchField("Search your notes", query: $query)
                if let error = journal.error { ErrorNotice(error) }
                if let results { searchResults(results) } else { monthBrowser(month, among: months) }
            } else {
                Card {
                    EmptyState(
                        "No notes yet",
                        message: "Add a note to a check-in, and you can read it and search for it here.",
                        icon: .pencil)
                }
            }
        }
        .task(id: SearchKey(query: query.trimmed, revision: journal.revision)) { await runSearch() }
        .onChange(of: query) { visibleResultCount = Self.pageSize }
    }
}

extension JournalScreen {
    @ViewBuilder private func monthBrowser(_ month: JournalMonth, among months: [JournalMonth]) -> some View {
        let (previousMonth, nextMonth) = (months.first { $0.id < month.id }, months.last { $0.id > month.id })
        HStack(spacing: Theme.Space.extraSmall) {
            IconButton("Earlier month", icon: .previous) { selectedMonth = previousMonth?.id }.disabled(
                previousMonth == nil)
            Picker("Month", selection: Binding(get: { month.id }, set: { selectedMonth = $0 })) {
                ForEach(months) { Text($0.name).tag($0.id) }
            }
            .pickerStyle(.menu)
            .frame(maxWidth: .infinity)
            IconButton("Later month", icon: .next) { selectedMonth = nextMonth?.id }.disabled(nextMonth == nil)
        }
        notes(of: month, title: month.entries.count.counting("note"))
    }

    @ViewBuilder private func searchResults(_ entries: [JournalEntry]) -> some View {
        if entries.isEmpty {
            Card { EmptyState("Nothing found", message: "Try fewer words, or just the start of one.", icon: .search) }
                .announcing("Nothing found")
        } else {
            let countText = "\(entries.count.counting("note")) found"
            Text(countText).secondaryStyle().padding(.horizontal, Theme.Space.extraSmall).announcing(countText)
            ForEach(entries.prefix(visibleResultCount).byMonth) { notes(of: $0, title: $0.name) }
            if entries.count > visibleResultCount {
                Button("Show earlier notes") { visibleResultCount += Self.pageSize }
                    .buttonStyle(.quiet)
                    .frame(maxWidth: .infinity)
            }
        }
    }

    private func notes(of month: JournalMonth, title: String) -> some View {
        RowGroup(title) {
            ForEach(month.entries) { entry in
                if entry.id != month.entries.first?.id { Divider().padding(.horizontal, Theme.Space.regular) }
                JournalNote(entry: entry)
            }
        }
    }

    private func runSearch() async {
        if query.trimmed.isEmpty { results = nil }
        // An empty query builds the index, so that it is ready before the first keystroke.
        let matches = await journal.search(query)
        if !Task.isCancelled, !query.trimmed.isEmpty { results = matches }
    }
}

/// The row that opens `JournalScreen`.
struct JournalRow: View {
    var body: some View {
        RowGroup { NavigationRow("Journal", detail: "Read and search your notes", icon: .quote) { JournalScreen() } }
    }
}

struct JournalScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { JournalScreen() }.withPreviewManagers(.firstDay).previewDisplayName("No notes")
        NavigationStack { JournalScreen() }.withPreviewManagers().previewDisplayName("Four months in")
    }
}
