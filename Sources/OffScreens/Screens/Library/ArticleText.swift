import Foundation
import OffCore
import OffUI

/// Renders the blocks of an article.
struct ArticleText: View {
    let blocks: [ArticleBlock]

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.regular) {
            ForEach(blocks.indices, id: \.self) { view(of: blocks[$0]) }
        }
        .font(.system(size: 18, design: .serif))
        .lineSpacing(6)
        .multilineTextAlignment(.leading)
        .textSelection(.enabled)
        .fullWidth()
    }
}

extension ArticleText {
    @ViewBuilder private func view(of block: ArticleBlock) -> some View {
        switch block {
        case .heading(let spans):
            text(spans).font(.system(.title2, design: .serif, weight: .semibold))
                .lineSpacing(0)
                .heading(.h2)
                .padding(.top, Theme.Space.medium)
        case .paragraph(let spans):
            text(spans)
        case .quote(let spans):
            text(spans).italic().foregroundStyle(.accent).fullWidth().padding(Theme.Space.regular).filled(.accentFill)
        case .listItem(let spans, let marker, let depth):
            HStack(alignment: .firstTextBaseline, spacing: Theme.Space.small) {
                Text(marker).bold().foregroundStyle(.accent).fixedSize().frame(minWidth: 20, alignment: .leading)
                text(spans).fullWidth()
            }
            .padding(.leading, CGFloat(depth) * Theme.Space.section)
        case .code(let code):
            Text(code).font(.system(.callout, design: .monospaced)).fullWidth().padding(Theme.Space.regular).filled(
                .insetFill)
        case .divider:
            Divider()
        }
    }

    private func text(_ spans: [ArticleSpan]) -> Text {
        spans.map(text).reduce(Text(verbatim: ""), +)
    }

    private func text(_ span: ArticleSpan) -> Text {
        var text = Text(verbatim: span.text)
        if let link = span.link {
            var linked = AttributedString(span.text)
            linked.link = link
            text = Text(linked).underline()
        }
        if span.isBold { text = text.bold() }
        return span.isItalic ? text.italic() : text
    }
}
