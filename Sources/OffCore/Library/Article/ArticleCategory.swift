/// The articles that share a heading in the Library.
package struct ArticleCategory: Identifiable, Equatable, Sendable {
    package let name: String
    package let articles: [ArticleSnapshot]

    package var id: String { name }

    /// Groups `articles` by category, preserving the order of first appearance.
    static func grouping(_ articles: [ArticleSnapshot]) -> [ArticleCategory] {
        var groups = Dictionary(grouping: articles, by: \.category)
        return articles.compactMap { article in
            groups.removeValue(forKey: article.category).map { ArticleCategory(name: article.category, articles: $0) }
        }
    }
}
