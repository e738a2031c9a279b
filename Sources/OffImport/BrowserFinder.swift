import Foundation
import OffTransfer

/// Finds the history file of each browser profile by its path, without opening it.
package struct BrowserFinder: Sendable {
    private let home: URL
    private let configuration: URL

    package init(environment: [String: String] = ProcessInfo.processInfo.environment) {
        home = environment["HOME"].map { URL(filePath: $0) } ?? .homeDirectory
        let xdgConfigHome = environment["XDG_CONFIG_HOME"].flatMap { $0.hasPrefix("/") ? URL(filePath: $0) : nil }
        configuration = xdgConfigHome ?? home.appending(path: ".config")
    }

    func findProfiles() -> [ImportFile] {
        var seenPaths: Set<String> = []
        return searchLocations.flatMap { browser, directory, fileName in
            let names = (try? FileManager.default.contentsOfDirectory(atPath: directory)) ?? []
            // Safari stores its default profile directly in the directory.
            let profileNames = ([""] + names.sorted()).filter {
                !["System Profile", "Guest Profile"].contains($0)
                    && FileManager.default.fileExists(atPath: "\(directory)/\($0)/\(fileName)")
            }
            return profileNames.map { profile in
                ImportFile(
                    URL(filePath: "\(directory)/\(profile)/\(fileName)").resolvingSymlinksInPath(),
                    name: profileNames.count == 1 || profile.isEmpty ? browser : "\(browser) (\(profile))")
            }
        }
        .filter { seenPaths.insert($0.url.path).inserted }
    }

    private var searchLocations: [(browser: String, directory: String, fileName: String)] {
        let (home, configuration) = (home.path, configuration.path)
        #if os(macOS)
            let applicationSupport = "\(home)/Library/Application Support"
            return [
                ("Chrome", "\(applicationSupport)/Google/Chrome", "History"),
                ("Chromium", "\(applicationSupport)/Chromium", "History"),
                ("Brave", "\(applicationSupport)/BraveSoftware/Brave-Browser", "History"),
                ("Edge", "\(applicationSupport)/Microsoft Edge", "History"),
                ("Vivaldi", "\(applicationSupport)/Vivaldi", "History"),
                ("Opera", "\(applicationSupport)/com.operasoftware.Opera", "History"),
                ("Arc", "\(applicationSupport)/Arc/User Data", "History"),
                ("Zen", "\(applicationSupport)/zen/Profiles", "places.sqlite"),
                ("LibreWolf", "\(applicationSupport)/librewolf/Profiles", "places.sqlite"),
                ("Firefox", "\(applicationSupport)/Firefox/Profiles", "places.sqlite"),
                ("Firefox", "\(configuration)/mozilla/firefox", "places.sqlite"),
                ("Safari", "\(home)/Library/Safari", "History.db"),
                ("Safari", "\(home)/Library/Containers/com.apple.Safari/Data/Library/Safari/Profiles", "History.db"),
            ]
        #else
            let (flatpak, snap) = ("\(home)/.var/app", "\(home)/snap")
            let chromiumLocations = [
                ("Chrome", "google-chrome", "com.google.Chrome"), ("Chromium", "chromium", "org.chromium.Chromium"),
                ("Brave", "BraveSoftware/Brave-Browser", "com.brave.Browser"),
                ("Edge", "microsoft-edge", "com.microsoft.Edge"), ("Vivaldi", "vivaldi", "com.vivaldi.Vivaldi"),
                ("Opera", "opera", "com.opera.Opera"),
            ]
            .flatMap { [($0, "\(configuration)/\($1)"), ("\($0) Flatpak", "\(flatpak)/\($2)/config/\($1)")] }
            // These browsers have moved from a dedicated directory to the XDG configuration directory.
            let firefoxLocations = [
                ("Firefox", ".mozilla/firefox", "mozilla/firefox", "org.mozilla.firefox"),
                ("Zen", ".zen", "zen", "app.zen_browser.zen"),
                ("LibreWolf", ".librewolf", "librewolf/librewolf", "io.gitlab.librewolf-community"),
            ]
            .flatMap { name, legacyPath, currentPath, id in
                [
                    (name, "\(home)/\(legacyPath)"), (name, "\(configuration)/\(currentPath)"),
                    ("\(name) Flatpak", "\(flatpak)/\(id)/\(legacyPath)"),
                    ("\(name) Flatpak", "\(flatpak)/\(id)/config/\(currentPath)"),
                ]
            }
            let snapLocations = [
                ("Chromium Snap", "\(snap)/chromium/common/chromium", "History"),
                ("Brave Snap", "\(snap)/brave/current/.config/BraveSoftware/Brave-Browser", "History"),
                ("Opera Snap", "\(snap)/opera/current/.config/opera", "History"),
                ("Firefox Snap", "\(snap)/firefox/common/.mozilla/firefox", "places.sqlite"),
            ]
            return chromiumLocations.map { ($0, $1, "History") } + firefoxLocations.map { ($0, $1, "places.sqlite") }
                + snapLocations
        #endif
    }
}
