// `canImport(SwiftUI)` would be true on macOS, where Off is served to a browser.
#if os(iOS)
    @_exported import SwiftUI
#else
    @_exported import WebUI
#endif
