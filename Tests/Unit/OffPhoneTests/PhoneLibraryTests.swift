import Foundation
import Testing

@testable import OffCore
@testable import OffPhone

struct PhoneLibraryTests {
    @Test func markdownRunsConvertToArticleBlocks() {
        var (bold, script, html) = (
            MarkdownRun("b", in: [(.other, 2)]), MarkdownRun("c", in: [(.other, 2)]),
            MarkdownRun("<i>", in: [(.other, 2)])
        )
        (bold.isBold, script.link, html.isHTML) = (true, URL(string: "javascript:alert(1)"), true)
        let runs = [
            MarkdownRun("Title", in: [(.heading, 1)]), bold, html, script,
            MarkdownRun("said", in: [(.other, 4), (.quote, 3)]),
            MarkdownRun("first", in: [(.other, 7), (.item(number: 3), 6), (.numbers, 5)]),
            MarkdownRun(
                "inner", in: [(.other, 10), (.item(number: 1), 9), (.bullets, 8), (.item(number: 3), 6), (.numbers, 5)]),
            MarkdownRun("more", in: [(.other, 11), (.item(number: 3), 6), (.numbers, 5)]),
            MarkdownRun("⸻", in: [(.divider, 12)]), MarkdownRun("let a\n", in: [(.code, 13)]),
        ]
        #expect(
            runs.blocks == [
                .heading([.init("Title")]), .paragraph([.init("b", isBold: true), .init("c")]), .quote([.init("said")]),
                .listItem([.init("first")], marker: "3.", depth: 0), .listItem([.init("inner")], marker: "•", depth: 1),
                .listItem([.init("more")], marker: "", depth: 0), .divider, .code("let a"),
            ])
    }
}
