import Foundation
import OffCore
import OffFoundation

/// Provides embedded articles, SQLite full-text search and index downloads. The host injects the Markdown parser.
package struct StandardLibraryService: LibraryService {
    private let client: any HTTPClient
    private let parse: @Sendable (String) -> [ArticleBlock]

    package init(client: any HTTPClient, parse: @escaping @Sendable (String) -> [ArticleBlock]) {
        self.client = client
        self.parse = parse
    }

    package func builtInArticles() -> [ArticleSnapshot] { BuiltInArticles.all }
    package func blocks(of article: ArticleSnapshot) -> [ArticleBlock] { parse(article.markdown) }

    package func makeSearch(over articles: [ArticleSnapshot]) throws -> any ArticleSearch {
        try FullTextSearch(articles, parse: parse)
    }

    package func fetchIndex(at address: URL, etag: String?) async throws(LibraryError) -> ArticleIndexResponse {
        var request = ServiceRequest(
            "GET", address, timeout: .seconds(15), maximumResponseBytes: ArticleIndex.byteLimit)
        request.headers["Accept"] = "application/json"
        request.headers["If-None-Match"] = etag
        let response: ServiceResponse
        do {
            response = try await client.send(request)
        } catch {
            throw .indexUnreachable(reason: error.localizedDescription)
        }
        if response.status == 304 && etag != nil { return .unchanged }
        guard response.isSuccess else { throw .indexRefused(status: response.status) }
        // An ETag that is invalid as a request header is dropped, because it would make every later request fail.
        let newTag = response.header("ETag").flatMap { $0.utf8.allSatisfy { 0x20...0x7E ~= $0 } ? $0 : nil }
        return .edition(try ArticleIndex.articles(in: response.body), etag: newTag)
    }
}
