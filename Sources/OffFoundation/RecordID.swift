import Foundation

/// The stable identifier of a record: a UUID that preserves the letter case of its source text.
package struct RecordID: Hashable, Comparable, TextCodable, Sendable {
    package static let expectedText = "a UUID"

    package let description: String
    private let uuid: UUID

    package init(uuid: UUID = UUID()) {
        self.uuid = uuid
        description = uuid.uuidString
    }

    package init?(_ text: String) {
        guard let uuid = UUID(uuidString: text) else { return nil }
        self.uuid = uuid
        description = text
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(uuid) }
    package static func == (lhs: RecordID, rhs: RecordID) -> Bool { lhs.uuid == rhs.uuid }
    package static func < (lhs: RecordID, rhs: RecordID) -> Bool { lhs.uuid < rhs.uuid }
}
