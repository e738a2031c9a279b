import OffFoundation

package enum ReminderError: ManagerError, Equatable {
    case invalidTopic
    case invalidToken
    case textTooLong
    case invalidText
    case noChannel
    case notificationFailed(reason: String)
    case ntfyRefused(host: String, status: Int, reason: String)
    case notNtfy(host: String)
    case network(NetworkError)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .invalidTopic: "invalidTopic"
        case .invalidToken: "invalidToken"
        case .textTooLong: "wordingTooLong"
        case .invalidText: "invalidWording"
        case .noChannel: "noChannel"
        case .notificationFailed: "notificationFailed"
        case .ntfyRefused: "ntfyRefused"
        case .notNtfy: "notNtfy"
        case .network(let error): error.code
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .invalidTopic:
            "That is not \(NtfyTopic.expectedText). A topic’s name has up to 64 letters, digits, hyphens or underscores."
        case .invalidToken: "An ntfy token is one word of up to 200 characters, such as tk_…. Copy it again."
        case .textTooLong: "Your wording can have \(ReminderSettings.maximumTextLength) characters at most. Shorten it."
        case .invalidText: "Your wording holds a control character, such as a tab. Remove it."
        case .noChannel: "Turn on notifications or ntfy first."
        case .notificationFailed(let reason): "Off could not show a notification: \(reason)."
        case .ntfyRefused(let host, 401, _), .ntfyRefused(let host, 403, _):
            "\(host) does not let Off publish to this topic. Check the access token."
        case .ntfyRefused(let host, let status, let reason):
            "\(host) did not take the reminder (\(reason.isEmpty ? "status \(status)" : reason))."
        case .notNtfy(let host): "\(host) did not answer as an ntfy server does. Check the address."
        case .network(let error): error.errorDescription
        case .storage(let error): error.errorDescription
        }
    }

    /// Whether delivery certainly failed and may succeed later. A timeout is not retried, because the reminder may have
    /// arrived.
    var isRetryable: Bool {
        switch self {
        case .network(.unreachable), .network(.noNetworkAccess), .network(.unknownHost), .network(.untrusted): true
        case .ntfyRefused(_, let status, _): status == 429 || status == 503
        default: false
        }
    }
}
