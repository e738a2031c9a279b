/// Preserves drafts across server restarts: the page keeps a copy in memory and sends it to the new server.
@MainActor
package struct TabDrafts {
    /// Returns a value that changes when the data is erased, which makes the page discard its stored state.
    let dataGeneration: () -> String?
    let exportDrafts: () -> String?
    let importDrafts: (String) -> Void

    package init(
        dataGeneration: @escaping () -> String?, exportDrafts: @escaping () -> String?,
        importDrafts: @escaping (String) -> Void
    ) {
        self.dataGeneration = dataGeneration
        self.exportDrafts = exportDrafts
        self.importDrafts = importDrafts
    }
}
