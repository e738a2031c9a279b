import OffApp
import OffCore
import OffUI

struct BaselineScreen: View {
    @Environment(AttributeManager.self) private var attributes
    @Environment(ClockManager.self) private var clock
    @Environment(\.dismiss) private var dismiss
    @Environment(\.reload) private var reload
    @State private var ratings = Ratings()
    @State private var error: AttributeError?

    var body: some View {
        Page(
            "How have you felt lately?",
            subtitle: "Think of the weeks before your plan. Later, Off shows you what has changed since then."
        ) {
            Card { RatingScales(ratings: $ratings) }
        }
        .actionBar(error: error) {
            Button("Save my starting point", action: saveBaseline).buttonStyle(.primary).disabled(ratings.isEmpty)
        }
    }

    private func saveBaseline() {
        guard attributes.saveBaseline(ratings, at: clock.currentMoment()) else {
            error = attributes.error
            return
        }
        reload()
        dismiss()
    }
}

struct BaselineScreenPreviews: PreviewProvider {
    static var previews: some View { BaselineScreen().withPreviewManagers(.firstDay).previewDisplayName("Not rated") }
}
