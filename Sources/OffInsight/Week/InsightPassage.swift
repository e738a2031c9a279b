import OffFoundation

/// One paragraph of an insight, parsed from the stored plain text into an optional heading and a body.
package struct InsightPassage: Identifiable, Equatable, Sendable {
    package enum Heading: String, CaseIterable, Sendable {
        case wentWell = "What went well"
        case wasHard = "What was hard"
        case toTry = "One change to try"
    }

    package let id: Int
    package let heading: Heading?
    package let body: String

    /// Parses `text`. Paragraphs without a known heading are returned unchanged, with a `nil` heading.
    package static func passages(in text: String) -> [InsightPassage] {
        var passages: [InsightPassage] = []
        for line in text.split(whereSeparator: \.isNewline).map({ String($0).trimmed }) where !line.isEmpty {
            var heading = Heading.allCases.first { line.hasPrefix($0.rawValue + ":") }
            let body = String(line.dropFirst(heading.map { $0.rawValue.count + 1 } ?? 0)).trimmed
            // A heading on its own line applies to the next line.
            if heading == nil, passages.last?.body.isEmpty == true { heading = passages.removeLast().heading }
            passages.append(InsightPassage(id: passages.count, heading: heading, body: body))
        }
        return passages
    }

    static func text(_ sentences: [Heading: [String]]) -> String {
        Heading.allCases.map { "\($0.rawValue): \(sentences[$0, default: []].joined(separator: " "))" }
            .joined(separator: "\n\n")
    }
}
