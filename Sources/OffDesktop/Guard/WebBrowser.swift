import Foundation

/// A browser that the extension runs in.
package enum WebBrowser: String, CaseIterable, Sendable {
    case chrome = "chrome"
    case edge = "edge"
    case brave = "brave"
    case opera = "opera"
    case firefox = "firefox"

    /// Returns `nil` for Safari, mobile browsers and unknown browsers.
    /// - Parameter brands: The `Sec-CH-UA` header, which is the only header that identifies Brave.
    package init?(userAgent: String, brands: String = "") {
        guard !["Android", "iPhone", "iPad"].contains(where: userAgent.contains) else { return nil }
        let userAgentTokens: [(String, WebBrowser)] = [
            ("Firefox/", .firefox), ("Edg/", .edge), ("OPR/", .opera), ("\"Brave\"", .brave), ("Chrome/", .chrome),
        ]
        guard let match = userAgentTokens.first(where: { (userAgent + brands).contains($0.0) }) else { return nil }
        self = match.1
    }

    package var name: String { rawValue.capitalized }
    package var build: GuardBrowser { self == .firefox ? .firefox : .chromium }

    /// The instructions for sideloading the downloaded extension.
    package var installSteps: [String] {
        guard build == .chromium else {
            return [
                "In a new tab, go to about:debugging and choose This Firefox.",
                "Choose Load Temporary Add-on, and pick the file that you downloaded.",
            ]
        }
        return [
            "Unzip the download into a folder that you will keep.",
            "In a new tab, go to \(rawValue)://extensions and turn on Developer mode.",
            "Choose Load unpacked, and pick that folder.",
        ]
    }

    /// A warning about when the browser disables or removes a sideloaded extension.
    package var sideloadingWarning: String {
        build == .chromium
            ? "\(name) switches the extension off if you turn off Developer mode or move its folder."
            : "Firefox forgets this extension each time it closes, so you will need to add it again. "
                + "Only its ESR and Developer editions can keep it."
    }
}
