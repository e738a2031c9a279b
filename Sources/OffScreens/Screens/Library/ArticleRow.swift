import OffCore
import OffFoundation
import OffUI

struct ArticleRow: View {
    let article: ArticleSnapshot
    let isRead: Bool
    let open: @MainActor () -> Void

    var body: some View {
        Button(action: open) {
            HStack(spacing: Theme.Space.medium) {
                VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                    Text(article.title).font(.cardTitle)
                    if !article.summary.isEmpty { Text(article.summary).secondaryStyle() }
                    Label(isRead ? "Read" : article.readingTime, icon: isRead ? .checked : .clock)
                        .font(.system(.footnote, weight: .semibold))
                        .foregroundStyle(isRead ? .accent : .secondaryText)
                        .padding(.top, 2)
                }
                .multilineTextAlignment(.leading)
                .fullWidth()
                Icon.next.image.secondaryStyle(.footnote)
            }
            .padding(.horizontal, Theme.Space.large)
            .padding(.vertical, Theme.Space.regular)
            .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
    }
}

extension ArticleSnapshot {
    var readingTime: String { minutesToRead.counting("minute") }
}
