import Foundation
import Synchronization

/// A small Library for previews and tests. It treats Markdown as plain paragraphs and makes no network requests.
package final class MockLibraryService: LibraryService {
    package static let articles = [
        ArticleSnapshot(
            id: "wave", title: "Riding out an urge", summary: "What to do with the next minute.",
            category: "In the moment", occasions: [.pause], markdown: "Notice it.\n\nName it, and let it be there.",
            isFromIndex: false),
        ArticleSnapshot(
            id: "night", title: "The last hour of the day", summary: "Give the evening an ending.",
            category: "Everyday life", occasions: [.tiredness, .insight], markdown: "Charge it in the kitchen.",
            isFromIndex: false),
    ]

    private let state = Mutex<(answer: Result<ArticleIndexResponse, LibraryError>, etags: [String?])>(
        (.success(.edition([], etag: nil)), []))

    package init() {}

    /// The ETag that was sent with each fetch.
    package var etagsSent: [String?] { state.withLock { $0.etags } }

    package func answer(with answer: Result<ArticleIndexResponse, LibraryError>) {
        state.withLock { $0.answer = answer }
    }

    package func builtInArticles() -> [ArticleSnapshot] { Self.articles }

    package func blocks(of article: ArticleSnapshot) -> [ArticleBlock] {
        article.markdown.split(separator: "\n").map { .paragraph([ArticleSpan(String($0))]) }
    }

    package func makeSearch(over articles: [ArticleSnapshot]) -> any ArticleSearch { Search(articles: articles) }

    package func fetchIndex(at address: URL, etag: String?) throws(LibraryError) -> ArticleIndexResponse {
        let answer = state.withLock { state in
            state.etags.append(etag)
            return state.answer
        }
        return try answer.get()
    }

    private struct Search: ArticleSearch {
        let articles: [ArticleSnapshot]

        func articles(matching query: String) -> [ArticleSnapshot] {
            articles.filter { ($0.title + " " + $0.markdown).localizedCaseInsensitiveContains(query) }
        }
    }
}
