import Foundation

/// The browser families that the extension is built for. Their builds differ only in the manifest.
package enum GuardBrowser: String, CaseIterable, Sendable {
    case chromium = "chromium"
    case firefox = "firefox"

    package var archiveName: String { "off-guard-\(rawValue).zip" }
}

/// Packages the extension for a browser.
package protocol ExtensionPackager: Sendable {
    func makeArchive(for browser: GuardBrowser) throws(GuardError) -> Data
}

/// A packager for previews and tests, which always throws `packagingFailed`.
package struct MockExtensionPackager: ExtensionPackager {
    package init() {}

    package func makeArchive(for browser: GuardBrowser) throws(GuardError) -> Data {
        throw .packagingFailed(detail: "this is a preview")
    }
}
