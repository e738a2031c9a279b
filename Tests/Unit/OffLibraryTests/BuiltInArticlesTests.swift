import Foundation
import OffCore
import OffMarkdown
import Testing

@testable import OffLibrary

@Suite struct BuiltInArticlesTests {
    @Test func everyFileParsesWithUniqueID() {
        #expect(BuiltInArticles.fileNames.count == 12)
        #expect(Set(BuiltInArticles.all.map(\.id)).count == 12)
        #expect(BuiltInArticles.all.first?.id == "why-feeds-pull")
        #expect(BuiltInArticles.all.allSatisfy { (2...3).contains($0.minutesToRead) })
    }

    @Test(arguments: ReadingOccasion.allCases) func everyOccasionHasArticle(occasion: ReadingOccasion) {
        #expect(BuiltInArticles.all.contains { $0.occasions.contains(occasion) })
    }

    @Test(arguments: [
        "suicide", "suicidal", "self-harm", "crisis", "depressed", "depression", "anxiety", "therapist", "helpline",
    ])
    func crisisQueryRanksHelpArticleFirst(query: String) throws {
        let results = try FullTextSearch(BuiltInArticles.all, parse: MarkdownReader.blocks).articles(matching: query)
        #expect(results.first?.id == "when-to-seek-help")
    }

    /// Add a new source and its limitations to the table in docs/library.md before adding it here.
    @Test func articlesLinkOnlyToListedSources() {
        let studies = [
            "10.1073/pnas.2213114120", "10.1521/jscp.2018.37.10.751", "10.1037/xap0000430", "10.1016/j.chb.2020.106332",
            "10.1016/j.ssmmh.2025.100459", "10.1038/s41598-025-90984-3", "10.1016/S0065-2601(06)38002-1",
            "10.1080/10463283.2024.2334563", "10.1002/ejsp.674", "10.1111/aphw.12646", "10.1038/s41562-021-01117-5",
        ]
        var links: Set<String> = []
        for block in BuiltInArticles.all.flatMap({ MarkdownReader.blocks(in: $0.markdown) }) {
            switch block {
            case .heading(let spans), .paragraph(let spans), .quote(let spans), .listItem(let spans, _, _):
                links.formUnion(spans.compactMap { $0.link?.absoluteString.removingPercentEncoding })
            case .code, .divider: break
            }
        }
        #expect(links == Set(studies.map { "https://doi.org/\($0)" } + ["https://findahelpline.com"]))
    }
}
