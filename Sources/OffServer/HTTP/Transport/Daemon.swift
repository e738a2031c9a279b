import CMicroHTTPD
import Foundation

/// A running libmicrohttpd instance, which forwards its C callbacks to `Connection` objects.
final class Daemon: @unchecked Sendable {
    typealias Router = @MainActor @Sendable (HTTPRequest) async -> RoutingResult

    private static let tlsPriorities = "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"

    let options: HTTPServer.Options
    let router: Router
    private var handle: OpaquePointer?
    private let lock = NSLock()
    private var connections: [OpaquePointer: Connection] = [:]
    private var isStopping = false
    /// The certificate, key and priority strings, to which libmicrohttpd keeps pointers.
    private let tlsCStrings: [UnsafeMutablePointer<CChar>]

    init(socket: ListeningSocket, options: HTTPServer.Options, router: @escaping Router) throws(HTTPServerError) {
        self.options = options
        self.router = router
        let texts: [String] = options.tls.map { [$0.certificate, $0.key, Self.tlsPriorities] } ?? []
        tlsCStrings = texts.compactMap { strdup($0) }

        // poll(2) is used instead of epoll so that Linux and macOS run the same code path.
        var flags = MHD_USE_POLL_INTERNAL_THREAD.rawValue | MHD_ALLOW_SUSPEND_RESUME.rawValue
        if options.tls != nil { flags |= MHD_USE_TLS.rawValue }
        let context = Unmanaged.passRetained(self).toOpaque()
        handle = withVaList(makeOptionList(socket: socket, context: OpaquePointer(context))) {
            MHD_start_daemon_va(flags, 0, nil, nil, Self.onRequest, context, $0)
        }
        guard handle != nil else {
            Unmanaged.passUnretained(self).release()
            // libmicrohttpd may already have closed the socket, depending on where startup failed.
            if socket.isOpen { close(socket.descriptor) }
            throw options.tls == nil ? .cannotStart : .invalidCertificate
        }
    }

    deinit {
        for text in tlsCStrings { free(text) }
    }

    /// Aborts and resumes every connection first, because libmicrohttpd crashes if it stops with a suspended
    /// connection.
    func stop() {
        let open = lock.withLock {
            isStopping = true
            return Array(connections.values)
        }
        for connection in open { connection.abortConnection() }
        MHD_stop_daemon(handle)
        Unmanaged.passUnretained(self).release()
    }

    private func makeOptionList(socket: ListeningSocket, context: OpaquePointer) -> [any CVarArg] {
        var list: [any CVarArg] = []
        func set(_ option: MHD_OPTION, _ values: any CVarArg...) { list += [option.rawValue] + values }
        set(.LISTEN_SOCKET, socket.descriptor)
        // The margin admits a new connection while the evicted one is still closing.
        set(.CONNECTION_LIMIT, UInt32(options.connectionLimit + 16))
        set(.CONNECTION_TIMEOUT, UInt32(options.timeoutSeconds.rounded(.up)))
        set(.NOTIFY_CONNECTION, unsafeBitCast(Self.onConnection, to: OpaquePointer.self), context)
        set(.URI_LOG_CALLBACK, unsafeBitCast(Self.onTarget, to: OpaquePointer.self), context)
        set(.NOTIFY_COMPLETED, unsafeBitCast(Self.onCompletion, to: OpaquePointer.self), context)
        for (option, text) in zip([MHD_OPTION.HTTPS_MEM_CERT, .HTTPS_MEM_KEY, .HTTPS_PRIORITIES], tlsCStrings) {
            set(option, text)
        }
        set(.END)
        return list
    }

    private func open(_ handle: OpaquePointer) {
        guard let descriptor = MHD_connection_info(handle, .CONNECTION_INFO_CONNECTION_FD)?.pointee.connect_fd
        else { return }
        let connection = Connection(handle: handle, socket: ClientSocket(descriptor: descriptor), daemon: self)
        let (evictionCandidates, isShuttingDown) = lock.withLock {
            defer { connections[handle] = connection }
            return (connections.count >= options.connectionLimit ? Array(connections.values) : [], isStopping)
        }
        if isShuttingDown { connection.abortConnection() }
        let waiting = evictionCandidates.compactMap { other in other.deadline.map { (deadline: $0, connection: other) }
        }
        waiting.min { $0.deadline < $1.deadline }?.connection.abortConnection()
    }

    private func remove(_ handle: OpaquePointer) {
        lock.withLock { connections.removeValue(forKey: handle) }?.didClose()
    }

    private static func daemon(_ context: UnsafeMutableRawPointer?) -> Daemon? {
        context.map { Unmanaged<Daemon>.fromOpaque($0).takeUnretainedValue() }
    }

    private static func connection(_ context: UnsafeMutableRawPointer?, _ handle: OpaquePointer?) -> Connection? {
        guard let daemon = daemon(context), let handle else { return nil }
        return daemon.lock.withLock { daemon.connections[handle] }
    }

    private typealias TargetCallback =
        @convention(c) (UnsafeMutableRawPointer?, UnsafePointer<CChar>?, OpaquePointer?) -> UnsafeMutableRawPointer?

    private static let onConnection: MHD_NotifyConnectionCallback = { context, handle, _, event in
        guard let daemon = Daemon.daemon(context), let handle else { return }
        if event == .CONNECTION_NOTIFY_STARTED { daemon.open(handle) } else { daemon.remove(handle) }
    }

    /// The only callback that receives the request target before libmicrohttpd decodes it.
    private static let onTarget: TargetCallback = { context, target, handle in
        Daemon.connection(context, handle)?.begin(target: target.map { String(cString: $0) } ?? "")
        return nil
    }

    private static let onRequest: MHD_AccessHandlerCallback = { context, handle, _, method, _, bytes, count, _ in
        guard let connection = Daemon.connection(context, handle), let method, let count else { return .NO }
        let chunk = UnsafeRawBufferPointer(start: bytes, count: count.pointee)
        count.pointee = 0
        return connection.advance(method: method, chunk: chunk) ? .YES : .NO
    }

    private static let onCompletion: MHD_RequestCompletedCallback = { context, handle, _, _ in
        Daemon.connection(context, handle)?.didComplete()
    }
}
