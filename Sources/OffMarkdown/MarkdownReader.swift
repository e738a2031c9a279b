import CMark
import Foundation
import OffCore
import OffFoundation

/// Parses CommonMark into blocks. HTML is dropped, images become their alt text, and only web links are kept.
///
/// The traversal is iterative, so deeply nested input cannot overflow the stack.
package struct MarkdownReader {
    private static let maximumListDepth = 3

    private var blocks: [ArticleBlock] = []
    private var spans: [ArticleSpan] = []
    private var (boldDepth, italicDepth, quoteDepth) = (0, 0, 0)
    private var link: URL?
    /// For each open list, the number of its next item, or `nil` for bullets.
    private var lists: [Int?] = []
    private var marker = ""

    package static func blocks(in markdown: String) -> [ArticleBlock] {
        let options = CMARK_OPT_SMART | CMARK_OPT_VALIDATE_UTF8
        guard let document = cmark_parse_document(markdown, markdown.utf8.count, options) else { return [] }
        let iterator = cmark_iter_new(document)
        defer {
            cmark_iter_free(iterator)
            cmark_node_free(document)
        }
        var reader = MarkdownReader()
        while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
            reader.visit(cmark_iter_get_node(iterator), isEntering: event == CMARK_EVENT_ENTER)
        }
        return reader.blocks
    }

    private mutating func visit(_ node: OpaquePointer?, isEntering: Bool) {
        let depthChange = isEntering ? 1 : -1
        var literal: String { cmark_node_get_literal(node).map { String(cString: $0) } ?? "" }
        switch cmark_node_get_type(node) {
        case CMARK_NODE_TEXT, CMARK_NODE_CODE: append(literal)
        case CMARK_NODE_SOFTBREAK: append(" ")
        case CMARK_NODE_LINEBREAK: append("\n")
        case CMARK_NODE_STRONG: boldDepth += depthChange
        case CMARK_NODE_EMPH: italicDepth += depthChange
        case CMARK_NODE_BLOCK_QUOTE: quoteDepth += depthChange
        case CMARK_NODE_LINK:
            link = isEntering ? cmark_node_get_url(node).flatMap { URL(webLink: String(cString: $0)) } : nil
        case CMARK_NODE_LIST where isEntering:
            let isNumbered = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST
            lists.append(isNumbered ? Int(cmark_node_get_list_start(node)) : nil)
        case CMARK_NODE_LIST: lists.removeLast()
        case CMARK_NODE_ITEM where isEntering: beginItem()
        case CMARK_NODE_HEADING where !isEntering: finish(as: ArticleBlock.heading)
        case CMARK_NODE_PARAGRAPH where !isEntering: finishParagraph()
        case CMARK_NODE_CODE_BLOCK: blocks.append(.code(literal.trimmingCharacters(in: .newlines)))
        case CMARK_NODE_THEMATIC_BREAK: blocks.append(.divider)
        default: break
        }
    }

    private mutating func append(_ text: String) {
        let (isBold, isItalic) = (boldDepth > 0, italicDepth > 0)
        if spans.last.map({ ($0.isBold, $0.isItalic, $0.link) == (isBold, isItalic, link) }) == true {
            spans[spans.count - 1].text += text
        } else {
            spans.append(ArticleSpan(text, isBold: isBold, isItalic: isItalic, link: link))
        }
    }

    private mutating func beginItem() {
        guard case let number?? = lists.last else {
            marker = "•"
            return
        }
        marker = "\(number)."
        lists[lists.count - 1] = number + 1
    }

    private mutating func finishParagraph() {
        guard !lists.isEmpty else { return finish(as: quoteDepth > 0 ? ArticleBlock.quote : ArticleBlock.paragraph) }
        let (marker, depth) = (marker, min(lists.count - 1, Self.maximumListDepth))
        finish { .listItem($0, marker: marker, depth: depth) }
        self.marker = ""
    }

    private mutating func finish(as block: ([ArticleSpan]) -> ArticleBlock) {
        if spans.contains(where: { !$0.text.allSatisfy(\.isWhitespace) }) { blocks.append(block(spans)) }
        spans = []
    }
}
