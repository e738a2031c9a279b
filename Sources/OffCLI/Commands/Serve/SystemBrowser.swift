import Foundation

enum SystemBrowser {
    /// Opens `address` in the default browser. Does nothing on a system without a browser.
    static func open(_ address: String) {
        #if os(macOS)
            let defaultProgram = "open"
        #else
            let defaultProgram = "xdg-open"
        #endif
        let configuredProgram = ProcessInfo.processInfo.environment["BROWSER"]?.split(separator: ":").first.map(
            String.init)
        _ = try? Process.start([configuredProgram ?? defaultProgram, address], output: FileHandle.nullDevice)
    }
}
