import Foundation
import WebUI

/// Serves a view tree to each browser tab and limits the number of tabs.
@MainActor
package final class TabHost {
    /// Makes the root view of a new tab. It is called once for each page load.
    package typealias RootView = @MainActor (BrowserTab) -> AnyView

    /// Returns the URL of an additional script for the requested page, or `nil` for none.
    package typealias ExtraScriptProvider = @MainActor (HTTPRequest) -> String?

    package struct Limits: Sendable {
        /// The maximum number of tabs. The tab with the lowest priority is evicted, and reloads when it becomes
        /// visible.
        package var tabs = 32
        /// The wall-clock time for which a tab without a stream, such as a hidden or crashed tab, is retained. Each tab
        /// holds its rendered page and source data in memory.
        package var idleTimeoutSeconds: TimeInterval = 12 * 3600
        package var eventBytes = 1 << 20
        package var uploadBytes = 16 << 30

        package init() {}
    }

    private static let browserCookie = "off-browser"

    /// The prefix of every tab ID, which identifies requests from pages loaded before a restart.
    private let bootID = UUID().uuidString.prefix(8)
    private let limits: Limits
    private let extraScript: ExtraScriptProvider
    private let document = TabDocument()
    private var tabs: [String: BrowserTab] = [:]

    package init(limits: Limits = Limits(), extraScript: @escaping ExtraScriptProvider = { _ in nil }) {
        self.limits = limits
        self.extraScript = extraScript
        Task { [weak self] in
            while (try? await Task.sleep(for: .seconds(25))) != nil, let self { evictIdleTabs() }
        }
    }

    package var tabCount: Int { tabs.count }

    /// The routes for open tabs and their assets. Add `pages(at:root:)` for the paths that open a tab.
    package var routes: [Route] {
        document.assetRoutes + [
            .post("/tab/events", body: .memory(limit: limits.eventBytes), handler: withTab { $0.receiveEvents($1) }),
            .get("/tab/stream", handler: withTab { $0.openStream($1) }),
            .get("/tab/download", handler: withTab { $0.files.download($1) }),
            .post("/tab/upload", body: .file(limit: limits.uploadBytes), handler: withTab { $0.files.receive($1) }),
            .post(
                "/tab/close",
                handler: withTab { [self] tab, _ in
                    close(tab)
                    return .noContent
                }),
        ]
    }

    /// Routes that open a tab showing `root`.
    package func pages(at paths: [String], root: @escaping RootView) -> [Route] {
        paths.map { path in .get(path) { [self] request in open(request, root: root) } }
    }

    /// Closes every tab, which cancels its tasks and dismisses its presentations.
    package func closeAll() {
        for tab in tabs.values { close(tab) }
    }

    /// Closes tabs that exceeded `idleTimeoutSeconds`, and pings the streams of the others.
    func evictIdleTabs(now: Date = .now) {
        for tab in tabs.values
        where !tab.ping() && abs(now.timeIntervalSince(tab.lastSeenAt)) > limits.idleTimeoutSeconds {
            close(tab)
        }
    }

    private func open(_ request: HTTPRequest, root: RootView) -> HTTPResponse {
        // Rendering a page can record data, such as a pause, so prefetch requests are rejected.
        if request.headers["Sec-Purpose"]?.contains("prefetch") == true { return HTTPResponse(status: 503) }
        if request.method == "HEAD" { return .html("") }
        // Idle tabs are evicted first so that the new tab can reuse their memory.
        evictIdleTabs()
        while tabs.count >= limits.tabs,
            let oldest = tabs.values.min(by: { $0.retentionPriority < $1.retentionPriority })
        {
            close(oldest)
        }
        let existingBrowserID = request.cookie(Self.browserCookie).flatMap(UUID.init(uuidString:))
        let tab = BrowserTab(
            id: "\(bootID).\(UUID().uuidString)", browserID: (existingBrowserID ?? UUID()).uuidString, request: request,
            uploadLimit: limits.uploadBytes)
        tabs[tab.id] = tab
        let response = document.response(tabID: tab.id, update: tab.start(root(tab)), extraScript: extraScript(request))
        guard existingBrowserID == nil else { return response }
        let cookie = "\(Self.browserCookie)=\(tab.browserID); Path=/; HttpOnly; SameSite=Lax"
        return response.setting("Set-Cookie", to: request.isSecure ? "\(cookie); Secure" : cookie)
    }

    private func close(_ tab: BrowserTab) {
        tabs[tab.id] = nil
        tab.close()
    }

    private func withTab(_ handle: @escaping @MainActor (BrowserTab, HTTPRequest) -> HTTPResponse) -> Route.Handler {
        { [self] request in
            let id = request.query["tab"] ?? ""
            if let tab = tabs[id] { return handle(tab, request) }
            return id.hasPrefix(bootID)
                ? .error(410, code: "tabClosed", message: "Off has let go of this tab. Reload the page.")
                : .error(410, code: "restarted", message: "Off has restarted. Reload the page.")
        }
    }
}
