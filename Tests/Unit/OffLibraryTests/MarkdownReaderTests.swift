import Foundation
import OffCore
import OffMarkdown
import Testing

@Suite struct MarkdownReaderTests {
    private func spans(_ markdown: String) -> [ArticleSpan] {
        guard case .paragraph(let spans) = MarkdownReader.blocks(in: markdown).first else { return [] }
        return spans
    }

    @Test func parsesAllBlockTypes() {
        let markdown = "# Top\n\nOne\nline\n\n> Said\n\n---\n\n3. a\n   - b\n\n   more\n4. c\n\n```\nx < y\n```"
        #expect(
            MarkdownReader.blocks(in: markdown) == [
                .heading([.init("Top")]), .paragraph([.init("One line")]), .quote([.init("Said")]), .divider,
                .listItem([.init("a")], marker: "3.", depth: 0), .listItem([.init("b")], marker: "•", depth: 1),
                .listItem([.init("more")], marker: "", depth: 0), .listItem([.init("c")], marker: "4.", depth: 0),
                .code("x < y"),
            ])
    }

    @Test func parsesNestedStyles() {
        let expected: [ArticleSpan] = [
            .init("a ", isBold: true), .init("b", isBold: true, isItalic: true), .init(" "),
            .init("c", link: URL(string: "https://a.test/x")),
        ]
        #expect(spans("**a *b*** [c](https://a.test/x)") == expected)
    }

    @Test(arguments: [
        "javascript:alert(1)", "JaVaScRiPt://a.test/%0Aalert(1)", "data:text/html,x", "file:///notes", "/settings",
        "//a.test", "off://pause", "mailto:a@a.test", "https://bank.test@a.test/", "",
    ])
    func nonWebLinkBecomesPlainText(address: String) {
        #expect(spans("[here](\(address))") == [.init("here")])
    }

    @Test func htmlIsDroppedAndImageBecomesAltText() {
        let markdown = "<script>alert(1)</script>\n\nA <b onclick=x>word</b> ![a cat](https://a.test/c.png) &lt;i&gt;"
        #expect(MarkdownReader.blocks(in: markdown) == [.paragraph([.init("A word a cat <i>")])])
    }

    @Test func deepNestingIsFlattened() {
        #expect(MarkdownReader.blocks(in: String(repeating: ">", count: 20_000) + " x") == [.quote([.init("x")])])
        let list = String(repeating: "- ", count: 50) + "x"
        #expect(MarkdownReader.blocks(in: list) == [.listItem([.init("x")], marker: "•", depth: 3)])
    }
}
