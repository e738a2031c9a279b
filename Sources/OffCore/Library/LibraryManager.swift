import Foundation
import Observation
import OffFoundation
import OffStorage

/// Manages the articles, their read status and the optional remote index.
@MainActor @Observable
package final class LibraryManager {
    private static let secondsBetweenChecks: TimeInterval = 24 * 3600
    private static let secondsBetweenAttempts: TimeInterval = 3600

    /// The built-in articles, followed by those from the index.
    package private(set) var articles: [ArticleSnapshot] = []
    package private(set) var categories: [ArticleCategory] = []
    package private(set) var readIDs: Set<String> = []
    package private(set) var index: ArticleIndexSnapshot?
    package private(set) var isFetching = false
    /// The error from the last fetch. It is separate from `error`, so that marking an article as read does not clear
    /// it.
    package private(set) var indexError: LibraryError?
    package private(set) var error: LibraryError?

    private let store: any LibraryStore
    private let settings: any SettingsStore
    private let service: any LibraryService
    private let clock: any WallClock
    @ObservationIgnored private var pendingSearch: Task<any ArticleSearch, any Error>?
    @ObservationIgnored private var attemptedAt: Date?

    package init(
        store: any LibraryStore, settings: any SettingsStore, service: any LibraryService, clock: any WallClock
    ) {
        self.store = store
        self.settings = settings
        self.service = service
        self.clock = clock
    }

    package var readCount: Int { articles.count(where: isRead) }
    package var firstUnread: ArticleSnapshot? { articles.first { !isRead($0) } }
    package var indexArticleCount: Int { articles.count(where: \.isFromIndex) }

    package func isRead(_ article: ArticleSnapshot) -> Bool { readIDs.contains(article.id) }
    package func blocks(of article: ArticleSnapshot) -> [ArticleBlock] { service.blocks(of: article) }

    package func suggestion(for occasion: ReadingOccasion) -> ArticleSnapshot? {
        occasion.selectArticle(among: articles, read: readIDs)
    }

    package var observedData: [ChangeSource] { [.elements(of: .articlesRead)] }

    package func load() {
        error = .catching(reloadState)
    }

    @discardableResult
    package func mark(_ article: ArticleSnapshot, asRead isRead: Bool) -> Bool {
        error = .catching {
            try reloadState()
            guard isRead != self.isRead(article) else { return }
            try settings.setElement(article.id, of: .articlesRead, isMember: isRead, at: clock.now)
            try reloadState()
        }
        return error == nil
    }

    /// The first call builds the full-text index off the main actor, so that startup is not delayed.
    package func search(_ query: String) async -> [ArticleSnapshot] {
        let search = pendingSearch ?? Task.detached { [service, articles] in try service.makeSearch(over: articles) }
        pendingSearch = search
        do {
            return try await search.value.articles(matching: query)
        } catch {
            pendingSearch = nil
            self.error = LibraryError(error)
            return []
        }
    }

    /// Saves the URL in `text` only if it returns a valid index. Otherwise the previous index and its articles remain.
    @discardableResult
    package func setIndex(at text: String) async -> Bool {
        guard let address = URL(webLink: text.trimmed) else {
            indexError = .invalidIndexAddress(text.trimmed)
            return false
        }
        return await downloadIndex(address, etag: address == index?.address ? index?.etag : nil)
    }

    @discardableResult
    package func checkIndex() async -> Bool {
        guard let index else { return false }
        return await downloadIndex(index.address, etag: index.etag)
    }

    /// Checks the index once a day, or once an hour after a failure.
    package func checkIndexIfDue() async {
        guard let index, abs(clock.now.timeIntervalSince(index.checkedAt)) >= Self.secondsBetweenChecks else { return }
        if let attemptedAt, abs(clock.now.timeIntervalSince(attemptedAt)) < Self.secondsBetweenAttempts { return }
        // An unstructured task is used, so that leaving the screen does not cancel the fetch and report a failure.
        _ = await Task { await checkIndex() }.value
    }

    @discardableResult
    package func removeIndex() -> Bool {
        indexError = .catching {
            try store.removeIndex()
            try reloadState()
        }
        return indexError == nil
    }

    private func downloadIndex(_ address: URL, etag: String?) async -> Bool {
        guard !isFetching else { return false }
        let previousIndex = index
        (isFetching, attemptedAt) = (true, clock.now)
        defer { isFetching = false }
        do {
            let response = try await service.fetchIndex(at: address, etag: etag)
            // The response is discarded if the index was removed or erased during the fetch.
            guard try store.loadIndex() == previousIndex else { return false }
            let now = clock.now.timestamp(after: nil)
            switch response {
            case .unchanged: try store.save(.init(address: address, etag: etag, checkedAt: now), articles: nil)
            case .edition(let edition, let etag):
                try store.save(.init(address: address, etag: etag, checkedAt: now), articles: edition)
            }
            try reloadState()
            indexError = nil
        } catch {
            indexError = LibraryError(error)
        }
        return indexError == nil
    }

    private func reloadState() throws {
        readIDs = try settings.readElements(of: .articlesRead)
        let stored = try store.loadIndex()
        // An unchanged cache is not reloaded, because this runs after every change and the cache may be megabytes in
        // size.
        guard articles.isEmpty || stored != index else { return }
        let builtIn = service.builtInArticles()
        let builtInIDs = Set(builtIn.map(\.id))
        articles = builtIn + (try store.loadArticles()).filter { !builtInIDs.contains($0.id) }
        categories = ArticleCategory.grouping(articles)
        index = stored
        pendingSearch = nil
    }
}
