import OffDesktop
import OffUI

/// Links to the extension's store listing for the current browser, or else shows the download and installation steps.
struct InstallStep: View {
    @Environment(GuardManager.self) private var guardManager
    @Environment(\.fileSaver) private var fileSaver
    @Environment(\.openURL) private var openURL
    @Environment(\.webBrowser) private var detectedBrowser
    @State private var selectedBrowser: WebBrowser?
    @State private var showsMore = false
    @State private var error: GuardError?

    var body: some View {
        let browser = selectedBrowser ?? detectedBrowser ?? .chrome
        VStack(alignment: .leading, spacing: Theme.Space.medium) {
            if detectedBrowser == nil {
                Notice("The extension does not run in this browser. Open Off in one of these, on a computer.")
            }
            if showsMore || detectedBrowser == nil {
                Columns(minimum: 84, spacing: Theme.Space.extraSmall) {
                    ForEach(WebBrowser.allCases, id: \.self) { option in
                        Choice(option.name, isSelected: option == browser) { selectedBrowser = option }
                    }
                }
            }
            if let listing = guardManager.listings[browser.build] {
                Button("Add Off to \(browser.name)") { openURL(listing) }.buttonStyle(.primary)
            } else {
                manualInstallSteps(in: browser)
            }
            if showsMore {
                PairingByCode()
            } else {
                Button("Use another browser, or a code") { showsMore = true }
                    .buttonStyle(.quiet)
                    .frame(maxWidth: .infinity)
            }
        }
    }

    @ViewBuilder private func manualInstallSteps(in browser: WebBrowser) -> some View {
        Button("Download it for \(browser.name)", systemImage: Icon.download.rawValue) {
            downloadArchive(browser.build)
        }
        .buttonStyle(.primary)
        if let error { ErrorNotice(error) }
        ForEach(browser.installSteps, id: \.self) { step in
            HStack(alignment: .firstTextBaseline, spacing: Theme.Space.small) {
                Icon.steady.image.secondaryStyle(.footnote)
                Text(step).textSelection(.enabled).fullWidth()
            }
        }
        Notice(browser.sideloadingWarning, kind: .caution)
    }

    private func downloadArchive(_ build: GuardBrowser) {
        let archive = guardManager.makeArchive(for: build)
        error = guardManager.error
        if let archive { fileSaver.save(archive, named: build.archiveName, mediaType: "application/zip") }
    }
}
