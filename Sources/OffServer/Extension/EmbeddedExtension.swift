import Foundation
import OffDesktop
import OffFoundation

/// Packages the browser extension from the embedded copy of Extension/.
package struct EmbeddedExtension: ExtensionPackager {
    private static let directory = "extension/"
    /// The directories to package. The other files are used only for type checking.
    private static let packagedDirectories = ["background/", "icons/", "pages/", "shared/"]

    package init() {}

    /// The extension's store URLs, read from Extension/listings.json.
    package static var listings: [GuardBrowser: URL] {
        let storedLinks = Assets.data("\(directory)listings.json").flatMap {
            try? JSONDecoder().decode([String: String?].self, from: $0)
        }
        return GuardBrowser.allCases.reduce(into: [:]) { listings, browser in
            listings[browser] = storedLinks?[browser.rawValue]?.flatMap(URL.init(webLink:))
        }
    }

    package func makeArchive(for browser: GuardBrowser) throws(GuardError) -> Data {
        try ZipWriter.archive(of: files(for: browser))
    }

    /// Returns the extension's files for `browser`, keyed by relative path.
    package func files(for browser: GuardBrowser) throws(GuardError) -> [String: Data] {
        var files = ["manifest.json": try manifest(for: browser)]
        for name in Assets.names where Self.packagedDirectories.contains(where: { name.hasPrefix(Self.directory + $0) })
        {
            files[String(name.dropFirst(Self.directory.count))] = Assets.data(name)
        }
        return files
    }

    /// Off's version and the required domains are filled in here, so that each is written in one place.
    ///
    /// required-domains.json must never grow: Chrome disables an extension whose update requires a new host. A domain
    /// that is added to the catalogue is requested at run time, under `optional_host_permissions`.
    private func manifest(for browser: GuardBrowser) throws(GuardError) -> Data {
        guard let source = Assets.data("\(Self.directory)manifest.\(browser.rawValue).json"),
            var manifest = try? JSONSerialization.jsonObject(with: source) as? [String: Any],
            let declaredHosts = manifest["host_permissions"] as? [String],
            let domainList = Assets.data("\(Self.directory)required-domains.json"),
            let requiredDomains = try? JSONDecoder().decode([String].self, from: domainList)
        else { throw .packagingFailed(detail: "its manifest cannot be read") }
        manifest["version"] = BuildConfiguration.version
        manifest["host_permissions"] = declaredHosts + requiredDomains.map { "*://*.\($0)/*" }
        do {
            return try JSONSerialization.data(
                withJSONObject: manifest, options: [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes])
        } catch {
            throw .packagingFailed(detail: "its manifest cannot be written")
        }
    }
}
