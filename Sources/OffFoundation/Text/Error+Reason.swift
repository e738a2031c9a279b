import Foundation

extension Error {
    /// The decoding failure as a clause, such as `at articles[3], “title” is missing`.
    package var decodingFailureReason: String {
        if let error = self as? TextError { return error.reason }
        guard let (keyPath, reason) = (self as? DecodingError)?.explanation else { return localizedDescription }
        return keyPath.isEmpty ? reason : "at \(keyPath), \(reason)"
    }
}
