import Foundation
import OffCore
import OffFoundation

/// An import that was made on this machine, and can be undone.
package struct ImportSnapshot: Identifiable, Hashable, Codable, Sendable {
    package let id: RecordID
    package let importedAt: Date
    package let format: ImportFormat
    package let name: String
    package let added: Int
    package let updated: Int

    /// The number of imported items as text, such as "212 daily moods".
    package var sizeDescription: String { (added + updated).counting(format.unit) }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case importedAt = "importedAt"
        case format = "format"
        case name = "name"
        case added = "added"
        case updated = "updated"
    }
}
