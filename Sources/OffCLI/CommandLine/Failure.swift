import Foundation
import OffFoundation

/// An error as the CLI reports it. `code` is stable for scripts, whereas `message` may change.
struct Failure: CodedError, Encodable {
    let code: String
    let message: String

    var errorDescription: String? { message }

    /// The lowercase description of the current `errno`.
    static var errnoDescription: String { String(cString: strerror(errno)).lowercased() }

    private enum CodingKeys: String, CodingKey {
        case code = "code"
        case message = "message"
    }
}

extension Failure {
    init(_ error: any Error) {
        self.init(code: (error as? any CodedError)?.code ?? "failed", message: error.localizedDescription)
    }
}

extension Optional where Wrapped: Error {
    /// Throws the wrapped error, such as a manager's `error` property, unless it is `nil`.
    func throwIfPresent() throws {
        if let self { throw self }
    }
}
