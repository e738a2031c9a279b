import OffDesktop
import OffUI

extension EnvironmentValues {
    /// The browser that displays this window, or `nil` if the extension does not support it.
    package var webBrowser: WebBrowser? {
        get { self[WebBrowserKey.self] }
        set { self[WebBrowserKey.self] = newValue }
    }
}

private struct WebBrowserKey: EnvironmentKey {
    static let defaultValue: WebBrowser? = nil
}
