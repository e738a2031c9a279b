import Foundation
import OffCore
import OffFoundation
import OffLibrary
import OffMarkdown

/// Times a search of 1,000 articles for every prefix of each query.
enum LibrarySearchTiming {
    private static let queries = [
        "sleep", "the", "if then plan", "CAFÉ", "what the research does and does not show", "t a s i o w",
        "th an in to", "xylophone",
    ]

    /// Returns durations in milliseconds.
    static func measureMetrics() throws -> [String: Double] {
        let service = StandardLibraryService(client: MockHTTPClient(), parse: MarkdownReader.blocks)
        let articles = articles(from: service.builtInArticles())
        let clock = ContinuousClock()
        let start = clock.now
        let search = try service.makeSearch(over: articles)
        let buildMilliseconds = (clock.now - start) / .milliseconds(1)
        guard try search.articles(matching: "CAFE the").count == articles.count else {
            throw StorageError.storageFailed(detail: "the search should find every article")
        }

        let prefixes = queries.flatMap { query in (1...query.count).map { String(query.prefix($0)) } }
        let medians = try prefixes.map { query in
            let runs = try (0..<9).map { _ in try clock.measure { _ = try search.articles(matching: query) } }
            return runs.sorted()[4] / .milliseconds(1)
        }.sorted()
        return [
            "building": buildMilliseconds, "median": medians[medians.count / 2], "slowest": medians[medians.count - 1],
        ]
    }

    /// Builds each article from 25 paragraphs of the built-in ones, so that word frequencies are realistic.
    private static func articles(from builtIn: [ArticleSnapshot]) -> [ArticleSnapshot] {
        var random = SeededRandom(seed: 1)
        let paragraphs = builtIn.flatMap { $0.markdown.components(separatedBy: "\n\n") }
        return (1...1000).map { number in
            let model = random.pick(builtIn)
            let body = (0..<25).map { _ in random.pick(paragraphs) } + ["Written at café number \(number)."]
            return ArticleSnapshot(
                id: "\(number)", title: model.title, summary: model.summary, category: model.category,
                markdown: body.joined(separator: "\n\n"), isFromIndex: true)
        }
    }
}
