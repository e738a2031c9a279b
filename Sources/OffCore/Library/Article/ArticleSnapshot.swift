/// A Library article, either built in or downloaded from an index.
package struct ArticleSnapshot: Identifiable, Hashable, Sendable {
    private static let bytesReadPerMinute = 1200

    package let id: String
    package let title: String
    package let summary: String
    package let category: String
    /// The occasions on which the article may be suggested.
    package let occasions: [ReadingOccasion]
    package let markdown: String
    /// Whether the article came from an index. Screens label such articles, because they are third-party content.
    package let isFromIndex: Bool

    package init(
        id: String, title: String, summary: String = "", category: String, occasions: [ReadingOccasion] = [],
        markdown: String, isFromIndex: Bool
    ) {
        self.id = id
        self.title = title
        self.summary = summary
        self.category = category
        self.occasions = occasions
        self.markdown = markdown
        self.isFromIndex = isFromIndex
    }

    package var minutesToRead: Int { markdown.utf8.count / Self.bytesReadPerMinute + 1 }
}
