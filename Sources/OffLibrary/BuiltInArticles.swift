import Foundation
import OffCore

/// Reads `Assets/Library/NN-id.md`: lines of `key: value` between two `---` lines, then the Markdown.
enum BuiltInArticles {
    private static let directory = "Library/"

    /// All built-in articles, ordered by the numeric prefix of their file names.
    static let all: [ArticleSnapshot] = fileNames.compactMap(article)

    static var fileNames: [String] { Assets.names.filter { $0.hasPrefix(directory) } }

    private static func article(named name: String) -> ArticleSnapshot? {
        let delimiter = Data("---\n".utf8)
        guard let file = Assets.data(name)?.dropFirst(delimiter.count), let end = file.range(of: delimiter) else {
            return nil
        }
        var fields: [Substring: String] = [:]
        for line in String(decoding: file[..<end.lowerBound], as: UTF8.self).split(separator: "\n") {
            let key = line.prefix { $0 != ":" }
            fields[key] = String(line.dropFirst(key.count + 2))
        }
        guard let title = fields["title"], let summary = fields["summary"], let category = fields["category"]
        else { return nil }
        let occasions = fields["occasions", default: ""].split(separator: " ").map(String.init)
        return ArticleSnapshot(
            id: String(name.dropFirst("\(directory)NN-".count).dropLast(".md".count)), title: title, summary: summary,
            category: category, occasions: occasions.compactMap(ReadingOccasion.init(rawValue:)),
            markdown: String(decoding: file[end.upperBound...], as: UTF8.self), isFromIndex: false)
    }
}
