/// An event after which Off suggests an article.
package enum ReadingOccasion: String, CaseIterable, Codable, Sendable {
    case pause = "pause"
    case distraction = "distraction"
    case anxiety = "anxiety"
    case connection = "connection"
    case tiredness = "tiredness"
    case automatic = "automatic"
    case slip = "slip"
    case insight = "insight"
    case evidence = "evidence"

    /// Creates the occasion that follows a pause with the given `need`.
    package init(pauseFor need: UrgeNeed?) {
        self = need.flatMap { Self(rawValue: $0.rawValue) } ?? .pause
    }

    /// Returns the first unread article for this occasion or else for `fallbackOccasion`, or the first match if all are
    /// read.
    package func selectArticle(among articles: [ArticleSnapshot], read: Set<String>) -> ArticleSnapshot? {
        let matchingArticles = [self, fallbackOccasion].flatMap { occasion in
            articles.filter { $0.occasions.contains(occasion) }
        }
        return matchingArticles.first { !read.contains($0.id) } ?? matchingArticles.first
    }

    private var fallbackOccasion: ReadingOccasion {
        switch self {
        case .pause, .distraction, .anxiety, .connection, .tiredness, .automatic: .pause
        case .slip, .insight, .evidence: .insight
        }
    }
}
