import OffCore
import OffUI

struct TransferScreen: View {
    var body: some View {
        Page("Your data", subtitle: "Bring your history in, and take all of it out again.", width: Theme.Width.wide) {
            Columns {
                VStack(spacing: Theme.Space.regular) {
                    ImportCard()
                    PastImportsCard()
                }
                VStack(spacing: Theme.Space.regular) {
                    ExportCard()
                    BackupsSection()
                    EraseSection()
                }
            }
        }
        .trackScreenView(.data)
    }
}

struct TransferScreenPreviews: PreviewProvider {
    static var previews: some View {
        TransferScreen().withPreviewManagers().previewDisplayName("Nothing imported")
    }
}
