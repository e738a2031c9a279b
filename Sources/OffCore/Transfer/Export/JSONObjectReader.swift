import Foundation

/// Incrementally reads a file that contains one JSON object.
package protocol JSONObjectReader: Sendable {
    /// Calls `part` with the UTF-8 JSON of each member whose key is in `keys`, in unspecified order.
    ///
    /// An array is split into one or more arrays, and `offset` is the index of the first element of each.
    /// - Throws: `ExportFileError`, possibly after calls to `part`, or any error that `part` throws.
    func read(_ file: URL, keys: Set<String>, part: (_ key: String, _ offset: Int, _ json: Data) throws -> Void) throws
}

package enum JSONObjectLimit {
    package static let fileBytes = 2_000_000_000
    package static let depth = 32
    /// For one element of a list, or a member that is no list. Off 2.0.0 accepted plans of over 5 MB.
    package static let elementBytes = 16_000_000
    package static let partBytes = 4_000_000
    package static let partElements = 1000

    package static func check(_ byteCount: Int, at location: @autoclosure () -> String) throws(ExportFileError) {
        guard byteCount > elementBytes else { return }
        throw .invalidRecord(location: location(), reason: "it is larger than \(elementBytes / 1_000_000) MB")
    }
}
