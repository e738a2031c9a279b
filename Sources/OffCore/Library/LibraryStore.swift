/// Caches the single remote index that a user can add.
package protocol LibraryStore: Sendable {
    func loadIndex() throws -> ArticleIndexSnapshot?
    /// Returns the cached articles in index order.
    func loadArticles() throws -> [ArticleSnapshot]
    /// Saves atomically. If `articles` is `nil`, the cached articles are kept.
    func save(_ index: ArticleIndexSnapshot, articles: [ArticleSnapshot]?) throws
    /// Removes the index with its articles.
    func removeIndex() throws
}

extension Storage {
    package var library: any LibraryStore { store(SQLiteLibraryStore.init) { _ in MockLibraryStore() } }
}
