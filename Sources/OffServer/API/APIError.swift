import Foundation
import OffCore
import OffDesktop
import OffFoundation
import OffRules

/// The errors that the API layer defines. All other errors are thrown by the managers.
enum APIError: CodedError {
    case invalidRequest(keyPath: String, reason: String)
    case unknownApp(String)
    case invalidAddress(String)
    case notCovered
    case notBlocked(AppOrSite)
    case unavailable(String)
    case guardOff

    var code: String {
        switch self {
        case .invalidRequest: "invalidRequest"
        case .unknownApp: "unknownApp"
        case .invalidAddress: "invalidAddress"
        case .notCovered: "notCovered"
        case .notBlocked: "notBlocked"
        case .unavailable: "unavailable"
        case .guardOff: "guardOff"
        }
    }

    var errorDescription: String? {
        switch self {
        case .invalidRequest(let keyPath, let reason):
            "The request cannot be used\(keyPath.isEmpty ? "" : " at \(keyPath)"): \(reason)."
        case .unknownApp(let name):
            "\(name.quoted) is neither a site's domain nor one of \(SocialApp.allCases.map(\.rawValue).listed())."
        case .invalidAddress(let text): "\(text.quoted) is not an http or https address."
        case .notCovered: "Your plan does not cover that, so there is nothing to pause."
        case .notBlocked(let app): "\(app.name) is open right now, so there is nothing to pause."
        case .unavailable(let cause): cause
        case .guardOff:
            "Off is running, but its config.json switches the extension off. Set “guard” to true there, and restart Off."
        }
    }

    static func response(to error: any Error) -> HTTPResponse {
        .error(
            status(of: error), code: (error as? any CodedError)?.code ?? "failed", message: error.localizedDescription)
    }

    /// Maps `error` to an HTTP status: 400 for invalid input, 409 for a state conflict and 503 for a transient failure.
    private static func status(of error: any Error) -> Int {
        switch error {
        case APIError.unavailable, UsageError.storage, UrgeError.storage, QuietError.storage, PlanError.storage: 503
        case UrgeError.noSuchPause, PlanError.noSuchRule, APIError.guardOff: 404
        case UrgeError.invalidPassLength, QuietError.invalidQuietLength: 400
        case APIError.notCovered, APIError.notBlocked, is UrgeError, is QuietError, is PlanError: 409
        case WatchError.storage, AccessError.storage: 503
        case is APIError, is UsageError, is WatchError, AccessError.unknownDevice: 400
        case GuardError.invalidTicket, AccessError.deviceNameTooLong: 400
        case GuardError.tooManyRequests, AccessError.tooManyDevices: 409
        default: 500
        }
    }
}

extension HTTPRequest {
    func decodedBody<Body: Decodable>() throws(APIError) -> Body {
        do {
            return try JSONDecoder.off().decode(Body.self, from: body)
        } catch {
            let (keyPath, reason) = (error as? DecodingError)?.explanation ?? ("", "it is not JSON")
            throw .invalidRequest(keyPath: keyPath, reason: reason)
        }
    }
}
