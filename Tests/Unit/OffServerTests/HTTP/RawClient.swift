import Foundation

/// A TCP client that sends raw bytes to a server on loopback.
final class RawClient: Sendable {
    private let descriptor: Int32

    init(port: UInt16) throws {
        var hints = addrinfo()
        hints.ai_protocol = Int32(IPPROTO_TCP)
        var addressList: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo("127.0.0.1", String(port), &hints, &addressList) == 0, let addressInfo = addressList?.pointee
        else {
            throw POSIXError(.EINVAL)
        }
        defer { freeaddrinfo(addressList) }
        descriptor = socket(addressInfo.ai_family, addressInfo.ai_socktype, addressInfo.ai_protocol)
        var timeout = timeval(tv_sec: 20, tv_usec: 0)
        setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, socklen_t(MemoryLayout<timeval>.size))
        guard connect(descriptor, addressInfo.ai_addr, addressInfo.ai_addrlen) == 0 else {
            throw POSIXError(.ECONNREFUSED)
        }
        signal(SIGPIPE, SIG_IGN)
    }

    deinit { close(descriptor) }

    /// Sends one request on a new connection and returns the complete response.
    static func fetchResponse(port: UInt16, _ line: String, headers: [String] = [], body: String = "") async throws
        -> String
    {
        let client = try RawClient(port: port)
        await client.request(line, headers: headers + ["Connection: close"], body: body)
        return await client.read()
    }

    func request(_ line: String, headers: [String] = [], body: String = "") async {
        await send((["\(line) HTTP/1.1", "Host: localhost"] + headers + ["", body]).joined(separator: "\r\n"))
    }

    @discardableResult
    func send(_ text: String) async -> Bool {
        await runOnThread { [descriptor] in write(descriptor, text, text.utf8.count) == text.utf8.count }
    }

    /// Reads until `marker` is received or the server closes the connection. Each byte is decoded as one character.
    func read(until marker: String? = nil) async -> String {
        await runOnThread { [descriptor] in
            var text = ""
            var buffer = [UInt8](repeating: 0, count: 65_536)
            while marker.map({ text.range(of: $0, options: .literal) == nil }) ?? true {
                let count = recv(descriptor, &buffer, 65_536, 0)
                guard count > 0 else { return count < 0 && errno == EAGAIN ? "timed out" : text }
                text.unicodeScalars.append(contentsOf: buffer[..<count].map(Unicode.Scalar.init))
            }
            return text
        }
    }

    func disconnect() {
        shutdown(descriptor, Int32(SHUT_RDWR))
    }

    private func runOnThread<Value: Sendable>(_ work: @escaping @Sendable () -> Value) async -> Value {
        await withCheckedContinuation { continuation in
            Thread.detachNewThread { continuation.resume(returning: work()) }
        }
    }
}
