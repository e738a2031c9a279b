import OffFoundation
import OffUI

/// Replaces the app while its data cannot be read, so that a read error is not mistaken for an empty database.
struct DataErrorScreen: View {
    @Environment(\.reload) private var reload

    let error: any Error

    var body: some View {
        Page("Off cannot read your data", subtitle: "Nothing has been changed or deleted.") {
            ErrorNotice(error)
            Button("Try again", action: reload.refresh).buttonStyle(.primary)
        }
    }
}

/// The root view when the database cannot be opened.
package struct DataErrorRootView: View {
    private let error: any Error
    private let retry: @MainActor () -> Void

    package init(error: any Error, retry: @escaping @MainActor () -> Void) {
        self.error = error
        self.retry = retry
    }

    package var body: some View {
        DataErrorScreen(error: error).environment(\.reload, ReloadAction(applyChanges: {}, refresh: retry)).themed()
    }
}

struct DataErrorScreenPreviews: PreviewProvider {
    static var previews: some View {
        DataErrorScreen(error: StorageError.databaseBusy).withPreviewManagers().previewDisplayName("Busy")
    }
}
