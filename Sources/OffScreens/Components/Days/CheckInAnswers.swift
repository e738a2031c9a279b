import OffCore
import OffUI

/// Summarizes the answers in `draft` under a `title` that identifies their source.
struct CheckInAnswers: View {
    private let title: String
    private let draft: CheckInDraft
    private let color: ThemeColor
    private let lineLimit: Int?

    init(_ title: String, _ draft: CheckInDraft, color: ThemeColor = .insetFill, lineLimit: Int? = nil) {
        self.title = title
        self.draft = draft
        self.color = color
        self.lineLimit = lineLimit
    }

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
            Text(title).font(.label)
            if !draft.answerSummary.isEmpty { Text(draft.answerSummary).font(.subheadline) }
            if !draft.note.isEmpty {
                Text(draft.note).font(.system(.callout, design: .serif).italic()).lineLimit(lineLimit)
            }
            if draft == CheckInDraft() { Text("No answer").font(.subheadline) }
        }
        .fullWidth()
        .padding(Theme.Space.medium)
        .filled(color)
    }
}
