import Foundation

/// A block that a native view can render. There is no case for HTML or images, so neither is ever displayed.
package enum ArticleBlock: Hashable, Sendable {
    case heading([ArticleSpan])
    case paragraph([ArticleSpan])
    case quote([ArticleSpan])
    /// `depth` is 0 in a top-level list. A continuation paragraph of an item has an empty `marker`.
    case listItem([ArticleSpan], marker: String, depth: Int)
    case code(String)
    case divider

    package var plainText: String {
        switch self {
        case .heading(let spans), .paragraph(let spans), .quote(let spans), .listItem(let spans, _, _):
            spans.map(\.text).joined()
        case .code(let text): text
        case .divider: ""
        }
    }
}

/// A run of text in one style.
package struct ArticleSpan: Hashable, Sendable {
    package var text: String
    package var isBold: Bool
    package var isItalic: Bool
    /// The link target, whose scheme is always `http` or `https`.
    package var link: URL?

    package init(_ text: String, isBold: Bool = false, isItalic: Bool = false, link: URL? = nil) {
        self.text = text
        self.isBold = isBold
        self.isItalic = isItalic
        self.link = link
    }
}
