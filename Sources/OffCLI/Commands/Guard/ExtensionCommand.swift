import Foundation
import OffDesktop
import OffServer
import OffStorage

extension Command {
    static let `extension` = Command(
        name: "extension", summary: "Write the browser extension to a ZIP file or a folder",
        details: """
            An output that ends in .zip becomes a ZIP file. Any other becomes a folder, which Chromium can load as it \
            is. Write to the same folder again to update the extension.
            """,
        options: [.extensionBrowser, .extensionOutput],
        examples: ["extension --output ~/off-guard", "extension --browser firefox --output off-guard.zip"]
    ) { invocation in
        let browser: GuardBrowser = invocation.choice(.extensionBrowser) ?? .chromium
        let output = invocation.path(.extensionOutput) ?? URL(filePath: browser.archiveName).absoluteURL
        if output.pathExtension.lowercased() == "zip" {
            try OutputFormat.extensionArchive.requireReplaceable(output)
            try write(EmbeddedExtension().makeArchive(for: browser), to: output)
        } else {
            try validateOutputDirectory(in: output)
            for (path, data) in try EmbeddedExtension().files(for: browser) {
                try write(data, to: output.appending(path: path))
            }
        }
        try invocation.console.report(["file": output.path]) {
            "Wrote the \(browser.rawValue.capitalized) extension to \(output.path)."
        }
    }

    /// Throws unless `directory` is empty or already contains the extension, so that unrelated files are not
    /// overwritten.
    private static func validateOutputDirectory(in directory: URL) throws(GuardError) {
        let contents = (try? FileManager.default.contentsOfDirectory(atPath: directory.path)) ?? []
        let containsExtension = FileManager.default.fileExists(
            atPath: directory.appending(path: "background/guard.js").path)
        guard contents.isEmpty || containsExtension else {
            throw .cannotWrite(
                path: directory.path, reason: "That folder holds other files. Choose a new or empty one.")
        }
    }

    private static func write(_ data: Data, to file: URL) throws(GuardError) {
        do {
            try FileManager.default.createDirectory(
                at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
            try data.write(to: file, options: .atomic)
        } catch {
            throw .cannotWrite(path: file.path, reason: error.localizedDescription)
        }
    }
}

extension Option {
    fileprivate static let extensionBrowser = Option(
        "browser", "NAME", .cases(of: GuardBrowser.self), help: "The browser, by default Chromium")
    fileprivate static let extensionOutput = Option("output", "FILE", .file, help: "Where to write it")
}
