import CMicroHTTPD
import Foundation

/// The state of one client connection and its current request.
///
/// libmicrohttpd invokes the callbacks on its own thread. The connection is suspended while the main actor routes or
/// handles the request, and the first callback after resumption reads the result from `phase`.
final class Connection: @unchecked Sendable {
    private enum Phase {
        case awaitingHeaders(target: String)
        /// The request has no body, so one main actor task can both admit and handle it.
        case bodiless(HTTPRequest)
        case routed(HTTPRequest, RoutingResult)
        case receiving(HTTPRequest, Route)
        case responded(HTTPRequest, HTTPResponse)
        /// The main actor is processing the request, or the response is being sent.
        case busy
    }

    /// Each multiple of this many received body bytes extends the deadline by one second.
    private static let minimumBytesPerSecond = 8192.0

    private let handle: OpaquePointer
    private let socket: ClientSocket
    private let daemon: Daemon
    private let peer: String
    /// The value is queried once, because a socket's owner never changes.
    private let isFromOwner: Bool
    private let timer = DispatchSource.makeTimerSource(queue: .global())

    // Used on libmicrohttpd's thread only.
    private var body: IncomingBody?
    private var stream: EventStream?
    private var disconnectSource: (any DispatchSourceRead)?

    // Guarded by the lock.
    private let lock = NSLock()
    private var phase = Phase.busy
    private var expiry: DispatchTime?
    private var isSuspended = false
    private var isClosed = false

    init(handle: OpaquePointer, socket: ClientSocket, daemon: Daemon) {
        self.handle = handle
        self.socket = socket
        self.daemon = daemon
        peer = socket.peer
        isFromOwner = socket.isFromOwner
        socket.disableNagleAlgorithm()
        timer.setEventHandler { [weak self] in self?.checkDeadline() }
        deadline = .now() + daemon.options.timeoutSeconds
        checkDeadline()
        timer.activate()
    }

    /// The time at which a slow client is disconnected, or `nil` while the server is processing. libmicrohttpd's own
    /// timeout restarts with every byte, so it never expires for a slow sender.
    private(set) var deadline: DispatchTime? {
        get { lock.withLock { isClosed ? nil : expiry } }
        set { lock.withLock { expiry = newValue } }
    }

    func begin(target: String) {
        setPhase(.awaitingHeaders(target: target))
    }

    /// Advances the request by one phase. Returns `false` to close the connection.
    func advance(method: UnsafePointer<CChar>, chunk: UnsafeRawBufferPointer) -> Bool {
        switch lock.withLock({ phase }) {
        case .awaitingHeaders(let target):
            let request = HTTPRequest(
                method: String(cString: method), target: target, headers: readHeaders(), peer: peer,
                isFromOwner: isFromOwner, isSecure: daemon.options.tls != nil)
            let hasBody = ["Content-Length", "Transfer-Encoding"].contains { request.headers[$0] != nil }
            guard request.method == "GET", !hasBody else {
                return runOnMainActor { [daemon] in .routed(request, await daemon.router(request)) }
            }
            // Responding in this callback would make libmicrohttpd close the connection. The next one follows at once.
            setPhase(.bodiless(request))
            return true
        case .bodiless(let request):
            return runOnMainActor { [daemon] in
                switch await daemon.router(request) {
                case .accepted(let route): .responded(request, await route.handler(request))
                case .refused(let response): .responded(request, response.setting("Connection", to: "close"))
                }
            }
        case .routed(let request, .refused(let response)):
            socket.drainBeforeClose()
            return send(response, to: request)
        case .routed(let request, .accepted(let route)):
            body = IncomingBody(route.body, uploadDirectory: daemon.options.uploadDirectory)
            deadline = .now() + daemon.options.timeoutSeconds
            setPhase(.receiving(request, route))
            return true
        case .receiving where !chunk.isEmpty:
            body?.append(chunk)
            if body?.errorResponse == nil {
                deadline = deadline.map { $0 + Double(chunk.count) / Self.minimumBytesPerSecond }
            }
            return true
        case .receiving(let head, let route):
            defer { body = nil }
            if let errorResponse = body?.errorResponse { return send(errorResponse, to: head) }
            let request = body?.completing(head) ?? head
            return runOnMainActor { .responded(head, await route.handler(request)) }
        case .responded(let request, let response):
            return send(response, to: request)
        case .busy:
            return false
        }
    }

    func didComplete() {
        disconnectSource?.cancel()
        stream?.disconnect()
        (body, stream, disconnectSource) = (nil, nil, nil)
        deadline = .now() + daemon.options.timeoutSeconds
        setPhase(.busy)
    }

    func didClose() {
        lock.withLock { isClosed = true }
        didComplete()
        timer.cancel()
    }

    /// Disconnects the client. It is thread-safe and may be called after the connection has closed.
    func abortConnection() {
        lock.withLock {
            if !isClosed { socket.shutDown() }
            isClosed = true
        }
        resume()
    }

    /// Aborts the connection if `deadline` has passed. Rescheduling the timer in each phase would wake another thread.
    /// A deadline is always at least `timeoutSeconds` ahead, so polling at that interval misses none.
    private func checkDeadline() {
        let deadline = deadline ?? .distantFuture
        guard deadline > .now() else { return abortConnection() }
        timer.schedule(deadline: min(deadline, .now() + daemon.options.timeoutSeconds))
    }

    /// Sets `phase` to `next`. If the connection is closed, disconnects the event stream of any unsent response.
    private func setPhase(_ next: Phase) {
        let dropped = lock.withLock {
            defer { phase = isClosed ? .busy : next }
            return isClosed ? [phase, next] : []
        }
        for case .responded(_, let response) in dropped { response.stream?.disconnect() }
    }

    private func runOnMainActor(_ work: @escaping @MainActor @Sendable () async -> Phase) -> Bool {
        deadline = nil
        setPhase(.busy)
        guard suspend() else { return false }
        Task { @MainActor in
            setPhase(await work())
            resume()
        }
        return true
    }

    private func suspend() -> Bool {
        lock.withLock {
            guard !isClosed else { return false }
            MHD_suspend_connection(handle)
            isSuspended = true
            return true
        }
    }

    private func resume() {
        lock.withLock {
            if isSuspended { MHD_resume_connection(handle) }
            isSuspended = false
        }
    }
}

extension Connection {
    private func readHeaders() -> HTTPHeaders {
        var headers: HTTPHeaders = [:]
        let collect: MHD_KeyValueIterator = { context, _, name, value in
            guard let headers = context?.assumingMemoryBound(to: HTTPHeaders.self), let name else { return .NO }
            headers.pointee.add(String(cString: name), value.map { String(cString: $0) } ?? "")
            return .YES
        }
        withUnsafeMutablePointer(to: &headers) { _ = MHD_get_connection_values(handle, .HEADER_KIND, collect, $0) }
        return headers
    }

    private func send(_ unpreparedResponse: HTTPResponse, to request: HTTPRequest) -> Bool {
        var response = unpreparedResponse.prepared(for: request)
        stream = response.stream
        deadline = nil
        setPhase(.busy)
        let message: OpaquePointer?
        if stream == nil {
            message = response.body.withUnsafeMutableBytes {
                MHD_create_response_from_buffer($0.count, $0.baseAddress, .RESPMEM_MUST_COPY)
            }
        } else {
            message = makeStreamingResponse()
        }
        guard let message else { return false }
        defer { MHD_destroy_response(message) }
        for field in response.headers.fields { MHD_add_response_header(message, field.name, field.value) }
        return MHD_queue_response(handle, UInt32(clamping: response.status), message) == .YES
    }

    private func makeStreamingResponse() -> OpaquePointer? {
        // libmicrohttpd does not poll a suspended connection. An SSE client sends nothing, so readable means closed.
        disconnectSource = socket.watch { [weak self] _, source in
            source.cancel()
            self?.abortConnection()
        }
        let read: MHD_ContentReaderCallback = { context, _, bytes, capacity in
            guard let context else { return -1 }
            let connection = Unmanaged<Connection>.fromOpaque(context).takeUnretainedValue()
            return connection.readStream(into: UnsafeMutableRawBufferPointer(start: bytes, count: capacity))
        }
        return MHD_create_response_from_callback(.max, 1024, read, Unmanaged.passUnretained(self).toOpaque(), nil)
    }

    private func readStream(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        let endOfStream = -1
        var didSuspend = false
        let readResult = stream?.read(into: buffer) {
            didSuspend = suspend()
            return { [weak self] in self?.resume() }
        }
        if case .bytes(let count) = readResult { return count }
        return didSuspend ? 0 : endOfStream
    }
}
