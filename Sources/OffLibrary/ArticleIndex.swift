import Foundation
import OffCore
import OffFoundation

/// A remote article index. One invalid article rejects the whole document, so the cache is never partially replaced.
struct ArticleIndex: Decodable {
    static let byteLimit = 8 * 1_048_576
    private static let maximumArticleCount = 2000

    private enum CodingKeys: String, CodingKey {
        case version = "version"
        case articles = "articles"
    }

    private let entries: [Entry]

    init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        let version = try fields.decode(Int.self, forKey: .version)
        guard version == 1 else { throw decoder.makeError("it has version \(version), and this Off reads version 1") }
        guard try fields.nestedUnkeyedContainer(forKey: .articles).count ?? 0 <= Self.maximumArticleCount else {
            throw decoder.makeError("it has more than \(Self.maximumArticleCount) articles")
        }
        entries = try fields.decode([Entry].self, forKey: .articles)
        var ids: Set<String> = []
        for entry in entries where !ids.insert(entry.article.id).inserted {
            throw decoder.makeError("two articles have the id \(entry.article.id.quoted)")
        }
    }

    static func articles(in body: Data) throws(LibraryError) -> [ArticleSnapshot] {
        guard !body.isEmpty else { throw .invalidIndex(reason: "it is empty") }
        guard body.jsonNesting.maximumDepth <= 16 else { throw .invalidIndex(reason: "it is nested too deeply") }
        do {
            return try JSONDecoder().decode(Self.self, from: body.convertToUTF8(source: "it")).entries.map(\.article)
        } catch {
            throw .invalidIndex(reason: error.decodingFailureReason)
        }
    }
}

private struct Entry: Decodable {
    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case title = "title"
        case summary = "summary"
        case category = "category"
        case occasions = "occasions"
        case markdown = "markdown"
    }

    let article: ArticleSnapshot

    init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        func text(_ key: CodingKeys, bytes limit: Int, or fallback: String? = nil) throws -> String {
            let decodedText = try fields.decodeIfPresent(String.self, forKey: key)?.trimmed
            guard let text = decodedText?.isEmpty == false ? decodedText : fallback else {
                throw decoder.makeError("\(key.stringValue.quoted) is missing or empty")
            }
            guard text.utf8.count <= limit else {
                throw decoder.makeError("\(key.stringValue.quoted) is longer than \(limit) bytes")
            }
            return text
        }
        // Unknown occasions, which a later version may add, are ignored.
        let occasions = try fields.decodeIfPresent([String].self, forKey: .occasions) ?? []
        article = try ArticleSnapshot(
            id: text(.id, bytes: 100), title: text(.title, bytes: 300), summary: text(.summary, bytes: 1000, or: ""),
            category: text(.category, bytes: 100, or: "More to read"),
            occasions: ReadingOccasion.allCases.filter { occasions.contains($0.rawValue) },
            markdown: text(.markdown, bytes: 50_000), isFromIndex: true)
    }
}
