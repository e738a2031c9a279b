#if canImport(Darwin)
    import Foundation
    import Synchronization

    /// The `HTTPClient` for Apple platforms. Its `URLSession` is created lazily on the first request.
    package struct URLSessionClient: HTTPTransport {
        package init() {}

        package func exchange(_ request: ServiceRequest) async -> Result<ServiceResponse, NetworkError> {
            await SharedSession.exchange(request)
        }
    }

    /// The delegate of all sessions. It cancels a task whose response exceeds `maximumResponseBytes`.
    private final class SharedSession: NSObject, URLSessionDataDelegate, Sendable {
        typealias Outcome = Result<ServiceResponse, NetworkError>

        private struct Exchange {
            let request: ServiceRequest
            let continuation: CheckedContinuation<Outcome, Never>
            var body = Data()
        }

        private static let delegate = SharedSession()
        private static let proxiedSession = makeSession(allowingProxy: true)
        private static let directSession = makeSession(allowingProxy: false)

        private let exchanges = Mutex<[ObjectIdentifier: Exchange]>([:])

        private static func makeSession(allowingProxy: Bool) -> URLSession {
            let configuration = URLSessionConfiguration.ephemeral
            configuration.httpCookieStorage = nil
            configuration.httpShouldSetCookies = false
            configuration.urlCache = nil
            configuration.urlCredentialStorage = nil
            configuration.httpAdditionalHeaders = ["User-Agent": "Off/\(BuildConfiguration.version)"]
            if !allowingProxy { configuration.connectionProxyDictionary = [:] }
            return URLSession(configuration: configuration, delegate: delegate, delegateQueue: nil)
        }

        static func exchange(_ request: ServiceRequest) async -> Outcome {
            var urlRequest = URLRequest(url: request.url)
            // Exceeds `request.timeout`, so that the caller's timeout fires first.
            urlRequest.timeoutInterval = request.timeout / .seconds(1) + 5
            urlRequest.httpMethod = request.method
            urlRequest.httpBody = request.body
            for (name, value) in request.headers { urlRequest.setValue(value, forHTTPHeaderField: name) }

            let task = (request.url.isLoopback ? directSession : proxiedSession).dataTask(with: urlRequest)
            return await withTaskCancellationHandler {
                await withCheckedContinuation { continuation in
                    let exchange = Exchange(request: request, continuation: continuation)
                    delegate.exchanges.withLock { $0[ObjectIdentifier(task)] = exchange }
                    task.resume()
                    if Task.isCancelled { delegate.cancelTask(task) { _ in .failure(.cancelled) } }
                }
            } onCancel: {
                delegate.cancelTask(task) { _ in .failure(.cancelled) }
            }
        }

        func urlSession(_ session: URLSession, dataTask task: URLSessionDataTask, didReceive data: Data) {
            let isTooLarge = exchanges.withLock { exchanges in
                exchanges[ObjectIdentifier(task)]?.body.append(data)
                return exchanges[ObjectIdentifier(task)].map { $0.body.count > $0.request.maximumResponseBytes }
                    ?? false
            }
            guard isTooLarge else { return }
            cancelTask(task) {
                .failure(.responseTooLarge(host: $0.request.url.serviceName, limit: $0.request.maximumResponseBytes))
            }
        }

        func urlSession(
            _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
            newRequest request: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
        ) {
            finish(task) { _ in .success(Self.makeResponse(response, body: Data())) }
            completionHandler(nil)
        }

        func urlSession(
            _ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge,
            completionHandler: @escaping @Sendable (URLSession.AuthChallengeDisposition, URLCredential?) -> Void
        ) {
            // A challenge without a response is server certificate validation. One with a response is a 401.
            guard let response = challenge.failureResponse as? HTTPURLResponse else {
                return completionHandler(.performDefaultHandling, nil)
            }
            if let credentials = exchanges.withLock({ $0[ObjectIdentifier(task)]?.request.credentials }),
                challenge.previousFailureCount == 0
            {
                guard challenge.protectionSpace.authenticationMethod == NSURLAuthenticationMethodHTTPDigest else {
                    return completionHandler(.rejectProtectionSpace, nil)
                }
                let credential = URLCredential(
                    user: credentials.user, password: credentials.password, persistence: .none)
                return completionHandler(.useCredential, credential)
            }
            finish(task) { .success(Self.makeResponse(response, body: $0.body)) }
            completionHandler(.cancelAuthenticationChallenge, nil)
        }

        func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
            finish(task) { exchange in
                guard error == nil, let response = task.response as? HTTPURLResponse else {
                    return .failure(NetworkError(code: (error as? URLError)?.code, request: exchange.request))
                }
                return .success(Self.makeResponse(response, body: exchange.body))
            }
        }

        /// Resumes the continuation of `task`. Returns `false` if it was already resumed.
        @discardableResult
        private func finish(_ task: URLSessionTask, with outcome: (Exchange) -> Outcome) -> Bool {
            guard let exchange = exchanges.withLock({ $0.removeValue(forKey: ObjectIdentifier(task)) }) else {
                return false
            }
            exchange.continuation.resume(returning: outcome(exchange))
            return true
        }

        private func cancelTask(_ task: URLSessionTask, with outcome: (Exchange) -> Outcome) {
            if finish(task, with: outcome) { task.cancel() }
        }

        private static func makeResponse(_ response: HTTPURLResponse, body: Data) -> ServiceResponse {
            let headers = response.allHeaderFields.map { ("\($0.key.base)", "\($0.value)") }
            return ServiceResponse(
                status: response.statusCode, headers: Dictionary(headers) { first, _ in first }, body: body)
        }
    }
#endif
