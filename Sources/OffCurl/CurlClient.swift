#if os(Linux)
    import CCurl
    import Foundation
    import OffFoundation

    /// The `HTTPClient` for Linux. libcurl is initialized lazily by the first request.
    package struct CurlClient: HTTPTransport {
        package init() {}

        /// Performs `request` on a dedicated thread, because libcurl blocks while it waits for I/O.
        package func exchange(_ request: ServiceRequest) async -> Result<ServiceResponse, NetworkError> {
            let handle = MultiHandle.acquire()
            let outcome = await withTaskCancellationHandler {
                await withCheckedContinuation { (continuation: CheckedContinuation<Transfer.Outcome, Never>) in
                    Thread.detachNewThread { continuation.resume(returning: Transfer(request).run(in: handle)) }
                }
            } onCancel: {
                handle.cancel()
            }
            handle.returnToPool()
            return outcome
        }
    }

    extension NetworkError {
        init(_ code: CURLcode, of request: ServiceRequest) {
            let host = request.url.serviceName
            self =
                switch code {
                case CURLE_URL_MALFORMAT: .invalidAddress
                case CURLE_COULDNT_CONNECT, CURLE_OPERATION_TIMEDOUT: .unreachable(host: host)
                case CURLE_COULDNT_RESOLVE_HOST: .unknownHost(host: host)
                case CURLE_COULDNT_RESOLVE_PROXY: .unknownHost(host: "the proxy for \(host)")
                case CURLE_SSL_CONNECT_ERROR, CURLE_PEER_FAILED_VERIFICATION: .untrusted(host: host)
                case CURLE_SSL_CACERT_BADFILE: .unreadableAuthorities
                case CURLE_ABORTED_BY_CALLBACK: .cancelled
                default: .connectionLost(host: host)
                }
        }
    }
#endif
