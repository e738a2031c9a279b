import OffCore
import OffStorage

/// Full-text search over articles. Title matches rank above summary matches, which rank above body matches.
struct FullTextSearch: ArticleSearch {
    private let all: [ArticleSnapshot]
    private let index: TextIndex

    init(_ articles: [ArticleSnapshot], parse: @escaping (String) -> [ArticleBlock]) throws {
        all = articles
        let texts = articles.lazy.map { article in
            let body = parse(article.markdown).map(\.plainText).joined(separator: "\n")
            return [article.title, article.summary + "\n" + article.category, body]
        }
        // Short prefixes are indexed because queries run while the user is typing.
        index = try TextIndex(texts, weights: [10, 4, 1], prefixes: [1, 2, 3, 4])
    }

    func articles(matching query: String) throws -> [ArticleSnapshot] {
        let terms = query.split(separator: " ").map(Self.stem)
        return try index.positions(matching: terms.joined(separator: " ")).map { all[$0] }
    }

    /// Removes a common suffix, such as "urges" to "urge". Terms match as prefixes, so no match is lost.
    private static func stem(of word: Substring) -> Substring {
        let suffix = ["ing", "ed", "s"].first { word.count >= $0.count + 4 && word.lowercased().hasSuffix($0) }
        return word.dropLast(suffix?.count ?? 0)
    }
}
