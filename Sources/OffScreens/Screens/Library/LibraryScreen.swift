import OffCore
import OffFoundation
import OffUI

struct LibraryScreen: View {
    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(LibraryManager.self) private var library
    @State private var query = ""
    /// The search results, or `nil` if the query is empty.
    @State private var results: [ArticleSnapshot]?
    @State private var openArticle: ArticleSnapshot?

    var body: some View {
        Page("Library", subtitle: "Short reads, each with an ending.", width: Theme.Width.wide) {
            SearchField("Search the Library", query: $query)
            if let error = library.error { ErrorNotice(error) }
            if let results {
                searchResults(results)
            } else {
                if let next = library.firstUnread { nextArticleCard(next) }
                categories
                indexRow
            }
        }
        .navigationDestination(item: $openArticle) { ArticleScreen(article: $0) }
        .task(id: query.trimmed) { await runSearch() }
        .task { await library.checkIndexIfDue() }
        .trackScreenView(.library)
    }
}

extension LibraryScreen {
    private func nextArticleCard(_ article: ArticleSnapshot) -> some View {
        Button {
            openArticle = article
        } label: {
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                Eyebrow(
                    library.readCount == 0 ? "Start here" : "\(library.readCount) of \(library.articles.count) read")
                Text(article.title).font(.headlineTitle)
                Text(article.summary)
                Label(article.readingTime, icon: .book).font(.label).padding(.top, Theme.Space.small)
            }
            .multilineTextAlignment(.leading)
            .foregroundStyle(.onHero)
            .fullWidth()
            .padding(Theme.Space.section)
            .cardSurface(.hero)
        }
        .buttonStyle(.plain)
    }

    private var categories: some View {
        Columns(minimum: 420, spacing: Theme.Space.large) {
            PaginatedList(library.categories, pageSize: 12) { category in
                RowGroup(category.name) { rows(category.articles, pageSize: 8) }
            }
        }
        .padding(.vertical, Theme.Space.small)
    }

    private var indexRow: some View {
        let detail = library.index.map {
            "\(library.indexArticleCount.counting("article")) from \($0.address.serviceName)"
        }
        return RowGroup {
            NavigationRow("More articles", detail: detail ?? "Add a collection by its address", icon: .globe) {
                ArticleIndexScreen()
            }
        }
    }

    @ViewBuilder private func searchResults(_ articles: [ArticleSnapshot]) -> some View {
        let countText = "\(articles.count.counting("article")) found"
        if articles.isEmpty {
            Card { EmptyState("Nothing found", message: "Try fewer words, or just the start of one.", icon: .search) }
                .announcing("Nothing found")
        } else {
            RowGroup(countText) { rows(articles, pageSize: 20) }.announcing(countText)
        }
    }

    private func rows(_ articles: [ArticleSnapshot], pageSize: Int) -> some View {
        PaginatedList(articles, pageSize: pageSize) { article in
            ArticleRow(article: article, isRead: library.isRead(article)) { openArticle = article }
        }
    }

    private func runSearch() async {
        let matches = query.trimmed.isEmpty ? nil : await library.search(query)
        guard !Task.isCancelled else { return }
        if results == nil && matches != nil { analytics?.record(.did(.librarySearched)) }
        results = matches
    }
}

struct LibraryScreenPreviews: PreviewProvider {
    static var previews: some View {
        NavigationStack { LibraryScreen() }.withPreviewManagers().previewDisplayName("Nothing read")
    }
}
