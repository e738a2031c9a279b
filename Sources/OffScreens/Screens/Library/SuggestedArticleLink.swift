import OffCore
import OffUI

/// Suggests one article for `occasion`. Renders nothing if the Library is disabled.
struct SuggestedArticleLink: View {
    @Environment(LibraryManager.self) private var library: LibraryManager?
    /// The article that was opened. It stays displayed, so that finishing it does not trigger another suggestion.
    @State private var pinnedArticle: ArticleSnapshot?
    @State private var presentedArticle: ArticleSnapshot?

    private let occasion: ReadingOccasion

    init(for occasion: ReadingOccasion) { self.occasion = occasion }

    var body: some View {
        if let article = pinnedArticle ?? library?.suggestion(for: occasion) {
            Button {
                (pinnedArticle, presentedArticle) = (article, article)
            } label: {
                RowLabel(article.title, detail: "From the Library · \(article.readingTime)", icon: .book)
                    .padding(Theme.Space.regular)
                    .cardSurface()
            }
            .buttonStyle(.plain)
            .sheet(item: $presentedArticle) { article in
                ArticleScreen(article: article)
                    .actionBar { Button("Close the article") { presentedArticle = nil }.buttonStyle(.secondary) }
                    .multilineTextAlignment(.leading)
                    .asSheet()
            }
        }
    }
}
