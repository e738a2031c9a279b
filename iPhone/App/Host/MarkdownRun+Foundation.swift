import Foundation
import OffPhone

extension MarkdownRun {
    static func runs(in markdown: String) -> [MarkdownRun] {
        guard let text = try? AttributedString(markdown: markdown) else { return [MarkdownRun(markdown, in: [])] }
        return text.runs.map { attributedRun in
            let containers = (attributedRun.presentationIntent?.components ?? []).map {
                (kind: container($0.kind), id: $0.identity)
            }
            let style = attributedRun.inlinePresentationIntent ?? []
            var run = MarkdownRun(String(text[attributedRun.range].characters), in: containers)
            run.isBold = style.contains(.stronglyEmphasized)
            run.isItalic = style.contains(.emphasized)
            run.isHTML = !style.isDisjoint(with: [.inlineHTML, .blockHTML])
            run.link = attributedRun.link
            return run
        }
    }

    private static func container(_ kind: PresentationIntent.Kind) -> Container {
        switch kind {
        case .header: .heading
        case .blockQuote: .quote
        case .codeBlock: .code
        case .thematicBreak: .divider
        case .unorderedList: .bullets
        case .orderedList: .numbers
        case .listItem(let ordinal): .item(number: ordinal)
        default: .other
        }
    }
}
