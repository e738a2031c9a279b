import Foundation
import OffCore
import Testing

@testable import OffLibrary

@Suite struct ArticleIndexTests {
    private static let article = #"{"id": "a", "title": "A", "markdown": "Text"}"#

    private static func index(_ articles: [String]) -> String {
        #"{"version": 1, "articles": [\#(articles.joined(separator: ","))]}"#
    }

    @Test func optionalFieldsHaveDefaultsAndUnknownFieldsAreIgnored() throws {
        let entry = #"{"id": "a", "title": "A", "markdown": "Text", "occasions": ["slip", "new"], "author": "x"}"#
        let expected = ArticleSnapshot(
            id: "a", title: "A", category: "More to read", occasions: [.slip], markdown: "Text", isFromIndex: true)
        #expect(try ArticleIndex.articles(in: Data(Self.index([entry]).utf8)) == [expected])
    }

    @Test(arguments: [
        ("", "it is empty"),
        ("{}", "“version” is missing"),
        (#"{"version": 2}"#, "it has version 2, and this Off reads version 1"),
        (index([article, #"{"id": "b", "title": " "}"#]), "at articles[1], “title” is missing or empty"),
        (index([#"{"id": 7}"#]), "at articles[0].id, it must be text"),
        (index([article, article]), "two articles have the id “a”"),
        (index(Array(repeating: "{}", count: 2001)), "it has more than 2000 articles"),
        (
            index([#"{"id": "\#(String(repeating: "x", count: 101))"}"#]),
            "at articles[0], “id” is longer than 100 bytes"
        ),
        (String(repeating: "[", count: 500), "it is nested too deeply"),
    ])
    func invalidIndexThrowsWithReason(body: String, reason: String) {
        #expect(throws: LibraryError.invalidIndex(reason: reason)) { try ArticleIndex.articles(in: Data(body.utf8)) }
    }
}
