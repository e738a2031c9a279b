import Foundation

/// The dependencies of the Library: the built-in articles, a Markdown parser and an HTTP client.
package protocol LibraryService: Sendable {
    func builtInArticles() -> [ArticleSnapshot]
    func blocks(of article: ArticleSnapshot) -> [ArticleBlock]
    /// Indexes every article, so call it off the main actor.
    func makeSearch(over articles: [ArticleSnapshot]) throws -> any ArticleSearch
    func fetchIndex(at address: URL, etag: String?) async throws(LibraryError) -> ArticleIndexResponse
}

/// A full-text search over a fixed list of articles.
package protocol ArticleSearch: Sendable {
    /// Returns the articles that match every word of `query` as a word prefix, ordered by relevance.
    func articles(matching query: String) throws -> [ArticleSnapshot]
}

package enum ArticleIndexResponse: Equatable, Sendable {
    case unchanged
    case edition([ArticleSnapshot], etag: String?)
}
