/// The reason that a request got no response. Descriptions name the host, never a path, header value or body.
package enum NetworkError: CodedError, Equatable {
    case invalidAddress
    case invalidHeader(name: String)
    case unreachable(host: String)
    case noNetworkAccess(host: String)
    case httpsRequired(host: String)
    case unknownHost(host: String)
    case untrusted(host: String)
    case unreadableAuthorities
    case connectionLost(host: String)
    case timedOut(host: String, after: Duration)
    case responseTooLarge(host: String, limit: Int)
    case redirected(host: String, to: String)
    case cancelled

    package var code: String {
        switch self {
        case .invalidAddress: "invalidAddress"
        case .invalidHeader: "invalidHeader"
        case .unreachable: "unreachable"
        case .noNetworkAccess: "noNetworkAccess"
        case .httpsRequired: "httpsRequired"
        case .unknownHost: "unknownHost"
        case .untrusted: "untrusted"
        case .unreadableAuthorities: "unreadableAuthorities"
        case .connectionLost: "connectionLost"
        case .timedOut: "timedOut"
        case .responseTooLarge: "replyTooLarge"
        case .redirected: "redirected"
        case .cancelled: "cancelled"
        }
    }

    package var errorDescription: String? {
        switch self {
        case .invalidAddress: "The address must begin with http:// or https:// and name a host."
        case .invalidHeader(let name):
            "The value for \(name.quoted) has a line break or another character that cannot be sent. Enter it again."
        case .unreachable(let host): "Off could not connect to \(host). Check the address, and that it is running."
        case .noNetworkAccess(let host):
            "Off has no network access to \(host). Check your connection. If the host is on your own network, allow Off in Settings, under Privacy & Security, Local Network."
        case .httpsRequired(let host):
            "iOS does not allow http:// to \(host). Use https://, or else an IP address, a .local name or a name without a dot."
        case .unknownHost(let host): "Off could not find \(host). Check the address and your connection."
        case .untrusted(let host): "Off could not make a secure connection to \(host). Check its certificate."
        case .unreadableAuthorities:
            "Off could not read the certificates that it trusts. Check the file that CURL_CA_BUNDLE or SSL_CERT_FILE names, or install ca-certificates."
        case .connectionLost(let host): "The connection to \(host) broke before its reply was complete. Try again."
        case .timedOut(let host, let timeout):
            "There was no reply from \(host) within \(max(1, Int(timeout.components.seconds)).counting("second"))."
        case .responseTooLarge(let host, let limit):
            "The reply from \(host) is larger than the \(max(1, limit / 1024)) KB that Off accepts."
        case .redirected(let host, let target):
            "Off was sent on from \(host) to \(target), and did not follow. If that is right, enter the new address."
        case .cancelled: "The request was cancelled."
        }
    }

    /// Whether an immediate retry may succeed. It is `false` for `timedOut`, which has consumed the whole timeout.
    package var isTransient: Bool {
        switch self {
        case .unreachable, .noNetworkAccess, .unknownHost, .connectionLost: true
        default: false
        }
    }
}
