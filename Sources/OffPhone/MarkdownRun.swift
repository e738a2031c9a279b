import Foundation
import OffCore
import OffFoundation

/// A run of uniformly styled text from Foundation's Markdown parser, which replaces cmark on an iPhone.
public struct MarkdownRun: Sendable {
    public enum Container: Equatable, Sendable {
        case heading, quote, code, divider, bullets, numbers, other
        case item(number: Int)
    }

    let text: String
    let containers: [(kind: Container, id: Int)]
    public var isBold = false
    public var isItalic = false
    public var isHTML = false
    public var link: URL?

    /// - Parameter containers: The enclosing blocks, innermost first.
    public init(_ text: String, in containers: [(kind: Container, id: Int)]) {
        self.text = text
        self.containers = containers
    }
}

extension [MarkdownRun] {
    private static let maximumIndentDepth = 3

    /// The runs grouped into blocks. As on a computer, HTML is removed and only HTTP and HTTPS links are kept.
    var blocks: [ArticleBlock] {
        var paragraphs: [[MarkdownRun]] = []
        for run in self where !run.isHTML {
            if paragraphs.isEmpty || paragraphs.last?.last?.containers.first?.id != run.containers.first?.id {
                paragraphs.append([])
            }
            paragraphs[paragraphs.count - 1].append(run)
        }
        var markedItems: Set<Int> = []
        return paragraphs.map { $0.block(markedItems: &markedItems) }
    }

    private func block(markedItems: inout Set<Int>) -> ArticleBlock {
        let containers = self[0].containers
        let kinds = containers.map(\.kind)
        let spans = map {
            ArticleSpan(
                $0.text, isBold: $0.isBold, isItalic: $0.isItalic,
                link: $0.link.flatMap { URL(webLink: $0.absoluteString) })
        }
        switch kinds.first {
        case .heading: return .heading(spans)
        case .code: return .code(map(\.text).joined().trimmingCharacters(in: .newlines))
        case .divider: return .divider
        default: break
        }
        let lists = kinds.filter { $0 == .bullets || $0 == .numbers }
        for case (.item(let number), let id) in containers {
            let marker = !markedItems.insert(id).inserted ? "" : lists.first == .numbers ? "\(number)." : "•"
            return .listItem(
                spans, marker: marker, depth: Swift.max(0, Swift.min(lists.count - 1, Self.maximumIndentDepth)))
        }
        return kinds.contains(.quote) ? .quote(spans) : .paragraph(spans)
    }
}
