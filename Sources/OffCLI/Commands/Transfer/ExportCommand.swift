import Foundation
import OffApp
import OffCore
import OffFoundation
import OffStorage
import OffTransfer

extension Command {
    static let export = Command(
        name: "export", summary: "Write all your data as a backup, or a table for a spreadsheet",
        details: "The backup holds everything but secrets. 'off import' reads it back.",
        options: [.exportFormat, .exportTable, .exportOutput],
        examples: ["export --output off-backup.json", "export --format csv --table usage"]
    ) { invocation in
        let isCSV = invocation.text(.exportFormat) == "csv"
        guard isCSV || !invocation.has(.exportTable) else { throw ArgumentError("--table goes with --format csv.") }
        // Loading `.insights` regenerates last week's insight, which an import or a sync may have invalidated.
        let managers = try invocation.managers(for: [.insights])
        let (transfer, now) = (managers.transfer, managers.clock.now)
        let table: CSVTable = invocation.choice(.exportTable) ?? .checkIns
        @MainActor func export(to write: @escaping Output.Write) async throws {
            guard isCSV else { return try await transfer.exportBackup(today: now.day, to: write) }
            guard let data = await transfer.exportCSV(table, at: now) else {
                return try transfer.error.throwIfPresent()
            }
            try write(data)
        }
        guard let file = invocation.path(.exportOutput), invocation.text(.exportOutput) != "-" else {
            return try await invocation.stream(export)
        }
        try await invocation.save(to: file, as: isCSV ? .csvExport : .jsonExport, export)
        try invocation.console.report(["file": file.path]) { "Exported to \(file.path)." }
    }
}

extension Option {
    fileprivate static let exportFormat = Option("format", "FORMAT", .oneOf(["json", "csv"]), help: "What to write")
    fileprivate static let exportTable = Option(
        "table", "TABLE", .cases(of: CSVTable.self), help: "Which records the CSV holds (check-ins unless given)")
    fileprivate static let exportOutput = Option(
        "output", "FILE", .file, help: "Write to a file, not to standard output")
}
