import OffCore
import OffFoundation
import OffTransfer
import OffUI

struct PastImportsCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(SyncManager.self) private var sync: SyncManager?
    @Environment(TransferManager.self) private var transfer
    @Environment(\.reload) private var reload
    @State private var selectedImport: ImportSnapshot?
    @State private var isConfirming = false
    @State private var isUndoing = false
    @State private var undoReport: UndoReport?
    @State private var error: TransferError?

    var body: some View {
        Card("Past imports") {
            if transfer.pastImports.isEmpty {
                EmptyState(
                    "No imports yet", message: "Each import will be listed here, and can be undone as a whole.",
                    icon: .history)
            }
            ForEach(transfer.pastImports, content: row)
            if let undoReport { Notice(undoReport.summaryText, kind: .success) }
            if let error { ErrorNotice(error) }
        }
        .alert("Undo this import?", isPresented: $isConfirming, presenting: selectedImport) { entry in
            Button("Undo the import", role: .destructive) { undoImport(entry) }
            Button("Keep it", role: .cancel) {}
        } message: { entry in
            Text(
                "What \(entry.name.quoted) brought is removed, and what it replaced comes back. Your own edits stay."
                    + (sync?.isOn == true ? " So do records that another of your devices had by itself." : ""))
        }
    }

    private func row(for entry: ImportSnapshot) -> some View {
        let day = clock.now.calendar.moment(at: entry.importedAt).day.name(relativeTo: clock.today)
        return HStack(spacing: Theme.Space.medium) {
            IconBadge(.download)
            TitleAndDetail(entry.name, detail: "\(entry.format.name) · \(entry.sizeDescription) · \(day)")
            Button("Undo") { (selectedImport, isConfirming) = (entry, true) }
                .buttonStyle(.compact)
                .fixedSize()
                .disabled(isUndoing || transfer.state.isBusy)
                .accessibilityLabel("Undo \(entry.name)")
        }
    }

    private func undoImport(_ entry: ImportSnapshot) {
        isUndoing = true
        Task {
            undoReport = await transfer.undoImport(id: entry.id, at: clock.currentMoment())
            error = undoReport != nil ? nil : transfer.error
            isUndoing = false
            reload()
        }
    }
}
