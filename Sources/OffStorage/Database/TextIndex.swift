import Foundation
import OffFoundation

/// An FTS5 index of a fixed list of documents. It is in memory, so no indexed text is written to disk.
package struct TextIndex: Sendable {
    private static let maximumQueryLength = 200
    private static let maximumWordCount = 12

    private let database: Database
    private let ranking: String?

    /// - Parameters:
    ///   - documents: Each has one column per element of `weights`, or one column if `weights` is empty.
    ///   - weights: The BM25 weight of each column. If empty, matches are in the order of `documents`.
    ///   - prefixes: The prefix lengths to index, for faster prefix queries.
    package init(_ documents: some Sequence<[String]>, weights: [Int] = [], prefixes: [Int] = []) throws {
        let columns = (0..<max(weights.count, 1)).map { "text\($0)" }
        let options = ["content = ''", "tokenize = 'ascii'"] + prefixes.map { "prefix = \($0)" }
        let insert =
            "INSERT INTO document (rowid, \(columns.joined(separator: ", "))) "
            + "VALUES (?\(String(repeating: ", ?", count: columns.count)))"
        ranking = weights.isEmpty ? nil : "bm25(document, \(weights.map(String.init).joined(separator: ", "))), rowid"
        database = try Database(path: ":memory:")
        try database.execute(
            script: "CREATE VIRTUAL TABLE document USING fts5(\((columns + options).joined(separator: ", ")))")
        var folding = SearchFolding()
        try database.transaction {
            for (position, texts) in documents.enumerated() {
                try database.execute(insert, binding: [position] + texts.map { folding.fold($0) as any SQLValue })
            }
        }
    }

    /// Returns the indices of the documents that contain every word of `query`, as a word or a prefix.
    package func positions(matching query: String) throws -> [Int] {
        var folding = SearchFolding()
        let words = String(query.unicodeScalars.prefix(Self.maximumQueryLength))
            .split { !$0.unicodeScalars.contains(where: SearchFolding.isSearchable) }.prefix(Self.maximumWordCount)
        let phrases = words.enumerated().map { position, word in
            // A one-letter prefix matches every document, so only the last word, which is being typed, can be one.
            let isExactMatch = word.count == 1 && position < words.count - 1
            // Quoting the token and removing its quotation marks prevents FTS5 from parsing user input as operators.
            let tokens = folding.fold(String(word)).unicodeScalars.filter { $0 != "\"" && $0 != "\0" }
            return "\"\(String(tokens))\"" + (isExactMatch ? "" : "*")
        }
        guard !phrases.isEmpty else { return [] }
        let matches = try positions(of: phrases, orderedBy: "rowid")
        guard let ranking else { return matches }

        // Prefixes of one or two letters are slow to rank and not selective. They affect the ranking only in the first
        // column, and only if the query has no longer word.
        let significantPhrases = zip(words, phrases).filter { word, _ in word.utf8.count > 2 }.map(\.1)
        let rankedMatches = try positions(
            of: significantPhrases.isEmpty ? phrases.map { "text0:\($0)" } : significantPhrases, orderedBy: ranking)
        return (rankedMatches.filter(Set(matches).contains) + matches).uniqued
    }

    private func positions(of phrases: [String], orderedBy order: String) throws -> [Int] {
        try database.rows(
            "SELECT rowid FROM document WHERE document MATCH ? ORDER BY \(order)",
            phrases.uniqued.joined(separator: " ")
        ) { try $0.value(0) }
    }
}
