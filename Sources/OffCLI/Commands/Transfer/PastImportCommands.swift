import OffApp
import OffCore
import OffFoundation
import OffTransfer

extension Command {
    static let imports = Command(name: "imports", summary: "List the imports that can be undone") { invocation in
        let managers = try invocation.managers(for: [.imports])
        try managers.transfer.error.throwIfPresent()
        let entries = managers.transfer.pastImports
        try invocation.console.report(["imports": entries]) {
            let lines = entries.map { entry in
                let day = managers.clock.now.calendar.moment(at: entry.importedAt).day
                return
                    "\(invocation.console.styled("\(entry.id)", .dim))  \(day)  \(entry.name.singleLine): \(entry.sizeDescription)"
            }
            return entries.isEmpty ? "There is no import to undo." : lines.joined(separator: "\n")
        }
    }

    static let undoImport = Command(
        name: "imports undo", summary: "Take back an import as a whole",
        details: """
            With no ID, the latest. It removes only what that import alone brought, after a backup: records that you \
            have edited since, or that another import or another of your devices has too, stay.
            """,
        operands: [Operand("ID", isRequired: false)]
    ) { invocation in
        let managers = try invocation.managers(for: [.imports])
        let entries = managers.transfer.pastImports
        guard
            let entry = entries.first(where: {
                invocation.operands.isEmpty || $0.id == RecordID(invocation.operands[0])
            })
        else {
            throw managers.transfer.error ?? TransferError.noSuchImport
        }
        guard let report = await managers.transfer.undoImport(id: entry.id, at: managers.clock.now) else {
            return try managers.transfer.error.throwIfPresent()
        }
        try invocation.console.report(report) {
            [report.summaryText.singleLine, report.backup].compactMap(\.self).joined(separator: "\n")
        }
    }
}
