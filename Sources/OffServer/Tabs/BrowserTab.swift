import Foundation
import OffFoundation
import WebUI

/// The server-side state of one page load: its view tree, its applied events and its event stream.
@MainActor
package final class BrowserTab {
    /// The request that opened the tab.
    package let request: HTTPRequest
    /// Identifies the browser session so that drafts are restored only to it. It is not a credential.
    package let browserID: String
    package var drafts: TabDrafts?
    /// Called after each event, before the page is rendered.
    package var afterEvent: () -> Void = {}
    let id: String
    let files: TabFiles
    private(set) var lastSeenAt = Date.now

    private let timeStyle: TimeStyle
    private var renderer: Renderer?
    private var stream: EventStream?
    /// Identifies the current stream, so that a late disconnect of an earlier stream is ignored.
    private var streamID: UUID?
    private var hasConnected = false
    private var page = Page.empty
    private var address: String?
    private var revision = 0
    private var appliedEventCount = 0
    /// The requests to include in every update until the page acknowledges them.
    private var requests: [TabUpdate.Request] = []
    private var lastRequestID = 0
    /// The last revision and request ID sent to the page, in a response or on the stream.
    private var lastSent = (revision: 0, request: 0)
    private var isPushScheduled = false

    private static let maximumRequestCount = 16

    init(id: String, browserID: String, request: HTTPRequest, uploadLimit: Int) {
        self.id = id
        self.browserID = browserID
        self.request = request
        timeStyle = request.timeStyle
        files = TabFiles(uploadLimit: uploadLimit)
    }

    /// The address that the tab was opened at.
    package var url: URL? {
        URL(
            string:
                "\(request.isSecure ? "https" : "http")://\(request.headers["Host"] ?? "localhost")\(request.target)")
    }

    /// Sets the path and query that the address bar shows. Anything that would name another origin is ignored.
    package func show(address: String) {
        let bytes = Array(address.utf8)
        let hasSafeCharacters = bytes.allSatisfy { $0 >= 0x20 && $0 != UInt8(ascii: "\\") }
        guard hasSafeCharacters, bytes.starts(with: "/".utf8), !bytes.starts(with: "//".utf8), address != self.address
        else {
            return
        }
        self.address = address
        revision += 1
        schedulePush()
    }

    /// Navigates the tab to `address` if it is an http or https URL.
    package func leave(for address: String) {
        if ["http://", "https://"].contains(where: address.lowercased().hasPrefix) { enqueueRequest(.leave, address) }
    }

    /// Makes the browser resolve `host` for the DNS self-test. The content security policy blocks all other hosts.
    package func lookUp(_ host: String) { enqueueRequest(.lookUp, host) }

    package func save(_ data: Data, named name: String, mediaType: String) {
        files.offer(.download(data, name: name, type: mediaType), id: enqueueRequest(.download, name))
    }

    /// Opens the browser's file chooser. Returns `nil` if the user cancels or the tab closes.
    package func chooseFile(extensions: [String]) async throws(UploadError) -> TabFiles.Choice? {
        guard renderer != nil else { return nil }
        let accepted = extensions.map { ".\($0)" }.joined(separator: ",")
        return try await files.choice(id: enqueueRequest(.choose, accepted, limit: files.uploadLimit)).get()
    }

    /// The sort key for eviction. A visible tab ranks highest, and a tab whose script never ran ranks lowest.
    var retentionPriority: (Int, Date) { (stream != nil ? 2 : hasConnected ? 1 : 0, lastSeenAt) }

    func start(_ root: AnyView) -> TabUpdate {
        let renderer = Renderer(root, openedURL: url)
        renderer.onChange = { [weak self] in self?.schedulePush() }
        renderer.onRequest = { [weak self] request in
            switch request {
            case .open(let url): self?.enqueueRequest(.open, url.absoluteString)
            case .announce(let text): self?.enqueueRequest(.announce, text)
            }
        }
        self.renderer = renderer
        return makeUpdate(after: -1)
    }

    func receiveEvents(_ request: HTTPRequest) -> HTTPResponse {
        guard let batch = try? JSONDecoder().decode(EventBatch.self, from: request.body), batch.isWithinLimit else {
            return .error(400, code: "malformedEvents", message: "Off could not read the events that the page sent.")
        }
        recordActivity()
        requests.removeAll { $0.id <= batch.performed }
        // Events are applied strictly in sequence. Retransmitted events and events after a gap are skipped.
        for event in batch.events where event.number == appliedEventCount + 1 {
            appliedEventCount += 1
            TimeStyle.$current.withValue(timeStyle) { apply(event) }
        }
        return .json(makeUpdate(after: batch.revision))
    }

    func openStream(_ request: HTTPRequest) -> HTTPResponse {
        recordActivity()
        closeStream()
        let number = UUID()
        streamID = number
        let stream = EventStream { [weak self] in
            guard let self, streamID == number else { return }
            self.stream = nil
            lastSeenAt = .now
        }
        self.stream = stream
        lastSent = (request.query["revision"].flatMap { Int($0) } ?? -1, 0)
        push()
        return .events(stream)
    }

    /// Returns whether there is a stream to ping.
    func ping() -> Bool {
        stream?.ping()
        return stream != nil
    }

    func closeStream() {
        stream?.close()
        stream = nil
    }

    func close() {
        closeStream()
        renderer?.close()
        renderer = nil
        files.close()
    }

    private func recordActivity() {
        hasConnected = true
        lastSeenAt = .now
    }

    private func apply(_ event: EventBatch.Event) {
        switch event.token {
        case "back": if let depth = Int(event.value) { renderer?.goBack(toDepth: depth) }
        case "phase": renderer?.scenePhase = event.value == "active" ? .active : .background
        case "scheme": renderer?.colorScheme = event.value == "dark" ? .dark : .light
        case "file": files.cancelUpload(report: event.value)
        case "drafts": drafts?.importDrafts(event.value)
        default: renderer?.send(event.token, value: event.value)
        }
        afterEvent()
        // Rendering after each event lets `onChange` observe intermediate states, such as a briefly hidden tab.
        _ = renderer?.render()
    }

    @discardableResult
    private func enqueueRequest(_ kind: TabUpdate.Request.Kind, _ text: String, limit: Int? = nil) -> Int {
        lastRequestID += 1
        requests =
            requests.suffix(Self.maximumRequestCount - 1) + [
                .init(id: lastRequestID, kind: kind, text: text, limit: limit)
            ]
        schedulePush()
        return lastRequestID
    }

    /// Returns the current state. The HTML and CSS are omitted if `clientRevision` is the current revision.
    private func makeUpdate(after clientRevision: Int) -> TabUpdate {
        refreshPage()
        lastSent = (revision, lastRequestID)
        let changedPage = clientRevision == revision ? nil : page
        return TabUpdate(
            revision: revision, applied: appliedEventCount, html: changedPage?.html, css: changedPage?.css,
            title: TabDocument.title(for: page), depth: page.depth, address: address, requests: requests,
            dataGeneration: drafts?.dataGeneration(), drafts: drafts?.exportDrafts())
    }

    private func refreshPage() {
        let latest = TimeStyle.$current.withValue(timeStyle) { renderer?.render() }
        guard let latest, latest != page else { return }
        page = latest
        revision += 1
    }

    /// Coalesces the changes of one main actor job into one push. A tab without a stream is not rendered.
    private func schedulePush() {
        guard !isPushScheduled, stream != nil else { return }
        isPushScheduled = true
        Task {
            isPushScheduled = false
            push()
        }
    }

    private func push() {
        guard let stream else { return }
        refreshPage()
        guard lastSent.revision != revision || requests.contains(where: { $0.id > lastSent.request }) else { return }
        stream.send(makeUpdate(after: -1).json)
    }
}

extension HTTPRequest {
    var timeStyle: TimeStyle { locale.map(TimeStyle.init) ?? .standard }

    /// The locale of the first language in `Accept-Language`, or `nil` if there is none.
    private var locale: Locale? {
        let tag = (headers["Accept-Language"] ?? "").prefix(35).prefix {
            $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-")
        }
        return tag.isEmpty ? nil : Locale(identifier: String(tag))
    }
}
