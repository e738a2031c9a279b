import Foundation
import OffStorage

package struct SQLiteLibraryStore: LibraryStore {
    private let database: Database

    package init(_ database: Database) { self.database = database }

    package func loadIndex() throws -> ArticleIndexSnapshot? {
        try database.rows("SELECT address, etag, checked_at FROM library_index") { row in
            try ArticleIndexSnapshot(address: row.value(0), etag: row.optional(1), checkedAt: row.value(2))
        }.first
    }

    package func loadArticles() throws -> [ArticleSnapshot] {
        let query = "SELECT id, title, summary, category, occasions, markdown FROM library_article ORDER BY position"
        return try database.rows(query) { row in
            let occasions: String = try row.value(4)
            return try ArticleSnapshot(
                id: row.value(0), title: row.value(1), summary: row.value(2), category: row.value(3),
                occasions: occasions.split(separator: " ").compactMap { ReadingOccasion(rawValue: String($0)) },
                markdown: row.value(5), isFromIndex: true)
        }
    }

    package func save(_ index: ArticleIndexSnapshot, articles: [ArticleSnapshot]?) throws {
        try database.transaction {
            try database.execute(
                "REPLACE INTO library_index (id, address, etag, checked_at) VALUES (1, ?, ?, ?)", index.address,
                index.etag, index.checkedAt)
            guard let articles else { return }
            try database.execute("DELETE FROM library_article")
            for (position, article) in articles.enumerated() {
                try database.execute(
                    """
                    INSERT INTO library_article (position, id, title, summary, category, occasions, markdown)
                    VALUES (?, ?, ?, ?, ?, ?, ?)
                    """, position, article.id, article.title, article.summary, article.category,
                    article.occasions.map(\.rawValue).joined(separator: " "), article.markdown)
            }
        }
    }

    package func removeIndex() throws {
        try database.transaction {
            try database.execute("DELETE FROM library_article")
            try database.execute("DELETE FROM library_index")
        }
    }
}

extension URL: SQLRepresentable {
    package init?(stored: String) { self.init(string: stored) }
    package var stored: String { absoluteString }
}
