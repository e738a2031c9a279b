import OffCore
import OffMarkdown
import Testing

@testable import OffLibrary

@Suite struct FullTextSearchTests {
    private func ids(matching query: String) throws -> [String] {
        let texts = [
            ("body", "Mornings", "A **café** before sleep, and then [a walk](https://hidden.test). Don't stop."),
            ("title", "Sleep", "Straße, Łódź, naive, cafe\u{301}s, re\u{301}sume\u{301}."),
            ("scripts", "Ύπνος", "Ёлка. 今日は眠いです。한국어"),
        ]
        let articles = texts.map {
            ArticleSnapshot(id: $0, title: $1, category: "Life", markdown: $2, isFromIndex: true)
        }
        return try FullTextSearch(articles, parse: MarkdownReader.blocks).articles(matching: query).map(\.id)
    }

    @Test(arguments: [
        ("NAÏVE", "title"), ("strasse", "title"), ("lodz", "title"), ("RÉSUMÉ", "title"), ("υπνος", "scripts"),
        ("ΥΠΝΟΣ", "scripts"), ("елка", "scripts"), ("眠い", "scripts"), ("한국", "scripts"), ("don't", "body"),
    ])
    func searchIgnoresCaseAndDiacritics(query: String, id: String) throws {
        #expect(try ids(matching: query) == [id])
    }

    @Test(arguments: ["s", "sl", "sle", "sleep", "ca sleep"])
    func titleMatchRanksAboveBodyMatch(query: String) throws {
        #expect(try ids(matching: query) == ["title", "body"])
    }

    @Test(arguments: ["walks", "WALKING", "walked stops"])
    func searchStemsEnglishSuffixes(query: String) throws {
        #expect(try ids(matching: query) == ["body"])
    }

    @Test func shortTermFiltersWithoutRanking() throws {
        #expect(try ids(matching: "sleep wa") == ["body"])
    }

    @Test func everyTermMustMatchWordPrefix() throws {
        #expect(try ids(matching: "wal cafe") == ["body"])
        #expect(try ids(matching: "a w") == ["body"])
        #expect(try ids(matching: "w a").isEmpty, "a finished word of one letter is a whole word")
        #expect(try ids(matching: "alk").isEmpty)
        #expect(try ids(matching: "hidden").isEmpty, "a link's address is not text")
    }

    @Test(arguments: ["walk AND", "\"walk", "walk*", "(walk", "-walk", "^walk:", "walk\0"])
    func searchTreatsOperatorsAsText(query: String) throws {
        #expect(try ids(matching: query) == ["body"])
    }

    @Test(arguments: ["", "  ", "\"*", "🌙", "\u{301}", String(repeating: "zz ", count: 50_000)])
    func queryWithoutMatchesReturnsEmpty(query: String) throws {
        #expect(try ids(matching: query).isEmpty)
    }
}
