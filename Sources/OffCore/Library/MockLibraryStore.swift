import Synchronization

package final class MockLibraryStore: LibraryStore {
    private let cache = Mutex<(index: ArticleIndexSnapshot?, articles: [ArticleSnapshot])>((nil, []))

    package init() {}

    package func loadIndex() -> ArticleIndexSnapshot? { cache.withLock { $0.index } }
    package func loadArticles() -> [ArticleSnapshot] { cache.withLock { $0.articles } }

    package func save(_ index: ArticleIndexSnapshot, articles: [ArticleSnapshot]?) {
        cache.withLock { $0 = (index, articles ?? $0.articles) }
    }

    package func removeIndex() { cache.withLock { $0 = (nil, []) } }
}
