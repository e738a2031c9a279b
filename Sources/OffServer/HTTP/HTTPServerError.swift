import OffFoundation

package enum HTTPServerError: CodedError, Equatable {
    case portInUse(UInt16)
    case cannotListen(address: String, port: UInt16, reason: String)
    case tlsUnavailable
    case invalidCertificate
    case cannotStart

    package var code: String {
        switch self {
        case .portInUse: "portInUse"
        case .cannotListen: "cannotListen"
        case .tlsUnavailable: "tlsUnavailable"
        case .invalidCertificate: "invalidCertificate"
        case .cannotStart: "cannotStart"
        }
    }

    package var errorDescription: String? {
        switch self {
        case .portInUse(let port):
            "Port \(port) is in use by another program. Choose another with --port, or any free one with --port 0."
        case .cannotListen(let address, let port, let reason):
            "Off cannot listen on \(address), port \(port): \(reason)."
        case .tlsUnavailable:
            "The libmicrohttpd on this machine was built without TLS."
        case .invalidCertificate:
            "The certificate or its key cannot be used. Both must be PEM, belong together, and have no password."
        case .cannotStart:
            "The web server could not start. The machine may be out of memory or of open files."
        }
    }
}
