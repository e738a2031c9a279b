import Foundation
import OffCore
import OffTransfer
import OffUI

struct ExportCard: View {
    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(ClockManager.self) private var clock
    @Environment(TransferManager.self) private var transfer
    @Environment(\.fileSaver) private var fileSaver
    @State private var isExporting = false
    @State private var error: TransferError?

    var body: some View {
        Card("Export", subtitle: "A backup holds everything but your passcode and keys, and imports on any device.") {
            Button("Export a backup") {
                exportFile(as: "off-backup-\(clock.today).json", mediaType: "application/json") {
                    await transfer.exportBackup(today: clock.today)
                }
            }
            .buttonStyle(.secondary)
            Eyebrow("For a spreadsheet").foregroundStyle(.secondaryText).heading(.h3)
            Columns(minimum: 150, spacing: Theme.Space.small) {
                ForEach(CSVTable.allCases, id: \.self) { table in
                    Choice(table.name, isSelected: false) {
                        exportFile(as: "off-\(table.rawValue)-\(clock.today).csv", mediaType: "text/csv") {
                            await transfer.exportCSV(table, at: clock.currentMoment())
                        }
                    }
                    .accessibilityLabel("\(table.name) as CSV")
                }
            }
            if let error { ErrorNotice(error) }
        }
    }

    private func exportFile(as name: String, mediaType: String, export: @escaping @MainActor () async -> Data?) {
        guard !isExporting else { return }
        isExporting = true
        Task {
            let data = await export()
            if let data {
                fileSaver.save(data, named: name, mediaType: mediaType)
                analytics?.record(.did(.dataExported))
            }
            error = data == nil ? transfer.error : nil
            isExporting = false
        }
    }
}
