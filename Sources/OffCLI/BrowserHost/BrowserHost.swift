import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffScreens
import OffServer
import WebUI

/// Implements the screens' host protocols by forwarding to a `BrowserTab`.
struct BrowserHost: FileSaver, FileChooser, AddressBar, NameProbe {
    /// The reference is weak because the tab owns the views that retain this value.
    private weak var tab: BrowserTab?
    let initialAddress: String

    init(tab: BrowserTab) {
        self.tab = tab
        initialAddress = tab.request.target
    }

    func save(_ data: Data, named name: String, mediaType: String) {
        tab?.save(data, named: name, mediaType: mediaType)
    }

    func chooseFile(extensions: [String]) async throws -> SelectedFile? {
        guard let choice = try await tab?.chooseFile(extensions: extensions) else { return nil }
        // `UploadedFile` deletes its path on deinit, so the file is moved to a path that the returned value owns.
        let url = choice.file.url.appendingPathExtension("chosen")
        try FileManager.default.moveItem(at: choice.file.url, to: url)
        return SelectedFile(temporaryCopy: url, name: choice.name)
    }

    func show(_ address: String) {
        tab?.show(address: address)
    }

    func openExternalPage(for address: String) {
        tab?.leave(for: address)
    }

    func lookUp(_ host: String) {
        tab?.lookUp(host)
    }
}

extension BrowserTab {
    func connectDrafts(of managers: AppManagers) {
        let (forms, owner) = (managers.checkInForm, browserID)
        drafts = TabDrafts(
            dataGeneration: { forms.loadDraftEpoch(at: managers.clock.now.instant) },
            exportDrafts: { forms.serializeDrafts(for: owner) },
            importDrafts: { forms.restoreDrafts($0, for: owner) })
    }
}

extension View {
    /// Returns this view as the root view of `tab`, with a `BrowserHost` injected for each host protocol.
    func hosted(in tab: BrowserTab) -> AnyView {
        let host = BrowserHost(tab: tab)
        let headers = tab.request.headers
        let browser = WebBrowser(userAgent: headers["User-Agent"] ?? "", brands: headers["Sec-CH-UA"] ?? "")
        return AnyView(
            environment(\.fileSaver, host).environment(\.fileChooser, host).environment(\.addressBar, host)
                .environment(\.nameProbe, host).environment(\.draftOwner, tab.browserID).environment(
                    \.webBrowser, browser))
    }
}
