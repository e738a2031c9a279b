import Foundation

extension NetworkError {
    /// Maps a `URLSession` failure. It is compiled on every platform, so that the tests run on Linux.
    init(code: URLError.Code?, request: ServiceRequest) {
        let host = request.url.serviceName
        switch code {
        case .cannotConnectToHost: self = .unreachable(host: host)
        // Local Network privacy reports a blocked connection with the same code as a device that is offline.
        case .notConnectedToInternet: self = .noNetworkAccess(host: host)
        case .cannotFindHost, .dnsLookupFailed: self = .unknownHost(host: host)
        case .timedOut: self = .timedOut(host: host, after: request.timeout)
        case .appTransportSecurityRequiresSecureConnection: self = .httpsRequired(host: host)
        case .secureConnectionFailed, .serverCertificateUntrusted, .serverCertificateHasBadDate,
            .serverCertificateHasUnknownRoot, .serverCertificateNotYetValid:
            self = .untrusted(host: host)
        default: self = .connectionLost(host: host)
        }
    }
}
