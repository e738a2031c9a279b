import Foundation
import OffFoundation

/// A record kind that is exported in a custom structure instead of an array. Import counts exclude it.
package protocol CustomExportable: StoredRecord {
    /// The JSON keys of this kind in an export.
    static var memberNames: [String] { get }
    /// Returns the values in the order of `memberNames`. Trailing values may be omitted.
    static func members(for records: [Self], today: Day) -> [any Encodable]
    /// - Parameter instant: The current time, used for records that have no timestamp in the file.
    static func records(in json: Data, ofMember name: String, at instant: Date) throws -> [Self]
}
