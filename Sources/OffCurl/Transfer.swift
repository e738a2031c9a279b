#if os(Linux)
    import CCurl
    import Foundation
    import OffFoundation

    /// Configures a libcurl easy handle for one request and accumulates the response.
    final class Transfer {
        typealias Outcome = Result<ServiceResponse, NetworkError>

        private static let maximumHeaderBytes = 262_144

        private let request: ServiceRequest
        private let easy = curl_easy_init()
        private var headerList: UnsafeMutablePointer<curl_slist>?
        private var headers: [String: String] = [:]
        private var headerBytes = 0
        private var body = Data()
        private var exceededLimit: Int?

        init(_ request: ServiceRequest) { self.request = request }

        deinit {
            curl_easy_cleanup(easy)
            curl_slist_free_all(headerList)
        }

        func run(in handle: MultiHandle) -> Outcome {
            setConnectionOptions()
            setRequestOptions()
            setCallbacks()
            let code = handle.perform(easy)
            if let exceededLimit {
                return .failure(.responseTooLarge(host: request.url.serviceName, limit: exceededLimit))
            }
            guard code == CURLE_OK else { return .failure(NetworkError(code, of: request)) }
            return .success(ServiceResponse(status: off_curl_status(easy), headers: headers, body: body))
        }

        private func setConnectionOptions() {
            off_curl_set_text(easy, CURLOPT_URL, request.url.absoluteString)
            off_curl_set_number(easy, CURLOPT_NOSIGNAL, 1)
            off_curl_abandon_look_ups(easy)
            if request.url.isLoopback { off_curl_set_text(easy, CURLOPT_PROXY, "") }
            // libcurl resends a request when a reused connection fails, which could apply a POST twice.
            if request.method == "POST" { off_curl_set_number(easy, CURLOPT_FRESH_CONNECT, 1) }

            let variables = ProcessInfo.processInfo.environment.filter { !$0.value.isEmpty }
            if let file = variables["CURL_CA_BUNDLE"] ?? variables["SSL_CERT_FILE"] {
                off_curl_set_text(easy, CURLOPT_CAINFO, file)
            }
            if let directory = variables["SSL_CERT_DIR"] { off_curl_set_text(easy, CURLOPT_CAPATH, directory) }
        }

        private func setRequestOptions() {
            off_curl_set_text(easy, CURLOPT_CUSTOMREQUEST, request.method)
            off_curl_set_text(easy, CURLOPT_USERAGENT, "Off/\(BuildConfiguration.version)")
            off_curl_set_text(easy, CURLOPT_ACCEPT_ENCODING, "")
            if request.method == "HEAD" { off_curl_set_number(easy, CURLOPT_NOBODY, 1) }
            if let body = request.body {
                off_curl_set_number(easy, CURLOPT_POSTFIELDSIZE, body.count)
                // The extra byte gives an empty body a non-null base address.
                (body + [0]).withUnsafeBytes { off_curl_set_pointer(easy, CURLOPT_COPYPOSTFIELDS, $0.baseAddress) }
            }
            if let credentials = request.credentials {
                off_curl_answer_digest(easy)
                off_curl_set_text(easy, CURLOPT_USERNAME, credentials.user)
                off_curl_set_text(easy, CURLOPT_PASSWORD, credentials.password)
            }
            // A header name without a value prevents libcurl from adding its default for that header.
            for line in request.headers.map({ "\($0.key): \($0.value)" }) + ["Expect:", "Content-Type:"] {
                headerList = curl_slist_append(headerList, line)
            }
            off_curl_set_pointer(easy, CURLOPT_HTTPHEADER, headerList)
        }

        private func setCallbacks() {
            let context = Unmanaged.passUnretained(self).toOpaque()
            off_curl_set_pointer(easy, CURLOPT_HEADERDATA, context)
            off_curl_set_callback(easy, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
                Transfer.fromContext(context)?.receive(header: UnsafeRawBufferPointer(start: bytes, count: count)) ?? 0
            }
            off_curl_set_pointer(easy, CURLOPT_WRITEDATA, context)
            off_curl_set_callback(easy, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
                Transfer.fromContext(context)?.receive(body: UnsafeRawBufferPointer(start: bytes, count: count)) ?? 0
            }
        }

        private static func fromContext(_ context: UnsafeMutableRawPointer?) -> Transfer? {
            context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
        }

        /// Parses one header line and returns the number of bytes consumed. Returning 0 aborts the transfer.
        private func receive(header bytes: UnsafeRawBufferPointer) -> Int {
            headerBytes += bytes.count
            guard headerBytes <= Self.maximumHeaderBytes else { return stop(at: Self.maximumHeaderBytes) }
            let line = String(decoding: bytes, as: UTF8.self)
            if line.hasPrefix("HTTP/") {
                // Any earlier headers belong to a proxy response or to an authentication challenge.
                headers = [:]
            } else if let colon = line.firstIndex(of: ":") {
                let value = line[colon...].dropFirst().trimmingCharacters(in: .whitespacesAndNewlines)
                headers.merge([line[..<colon].lowercased(): value]) { "\($0), \($1)" }
            }
            return bytes.count
        }

        private func receive(body bytes: UnsafeRawBufferPointer) -> Int {
            guard body.count + bytes.count <= request.maximumResponseBytes else {
                return stop(at: request.maximumResponseBytes)
            }
            body.append(contentsOf: bytes)
            return bytes.count
        }

        private func stop(at limit: Int) -> Int {
            exceededLimit = limit
            return 0
        }
    }
#endif
