import OffCore
import OffUI

/// Displays `article` and marks it as read. It deliberately does not link to another article.
struct ArticleScreen: View {
    @Environment(LibraryManager.self) private var library

    let article: ArticleSnapshot

    var body: some View {
        Page(
            article.title, eyebrow: "\(article.category) · \(article.readingTime)",
            subtitle: article.summary.isEmpty ? nil : article.summary
        ) {
            if article.isFromIndex { Notice("This is from a collection that you added. Off has not checked it.") }
            ArticleText(blocks: library.blocks(of: article)).padding(Theme.Space.extraSmall)
            footer
        }
        .onAppear { library.mark(article, asRead: true) }
        .trackScreenView(.article)
    }
}

extension ArticleScreen {
    private var footer: some View {
        let isRead = library.isRead(article)
        return VStack(spacing: Theme.Space.small) {
            IconBadge(.leaf)
            Button(isRead ? "Mark as unread" : "Mark as read") { library.mark(article, asRead: !isRead) }
                .buttonStyle(.quiet)
            if let error = library.error { ErrorNotice(error) }
        }
        .frame(maxWidth: .infinity)
        .padding(.top, Theme.Space.regular)
    }
}

struct ArticleScreenPreviews: PreviewProvider {
    static var previews: some View {
        ArticleScreen(article: MockLibraryService.articles[0]).withPreviewManagers().previewDisplayName("Short")
    }
}
