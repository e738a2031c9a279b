import Foundation

/// An iOS report that `scopes` were used for at least `minutes` on `day`. iOS provides no further detail.
package struct ReachedLimit: Codable, Equatable, Sendable {
    package let day: Int
    package let scopes: Set<ShieldScope>
    package let minutes: Int

    private enum CodingKeys: String, CodingKey {
        case day = "day"
        case scopes = "places"
        case minutes = "minutes"
    }
}

public enum ShieldButton: String, Codable, Sendable {
    case walkAway = "walkAway"
    case pause = "pause"
}

package struct ShieldPress: Codable, Equatable, Sendable {
    package let id: UUID
    package let button: ShieldButton
    /// `nil` if iOS passed a token that is not in the table.
    package let scope: ShieldScope?
    package let at: Date

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case button = "button"
        case scope = "place"
        case at = "at"
    }
}

/// The data shared between the app and its extensions. Each value is a separate file, so no locking is needed.
package struct ShieldStore: Sendable {
    private static let (table, lastCallbackAt, limit, press) = ("table", "last-call", "limit-", "press-")

    private let files: any ShieldFiles

    package init(_ files: any ShieldFiles) { self.files = files }

    /// Returns `nil` if the app has not written a table.
    package func table() throws -> ShieldTable? {
        guard let data = try files.data(named: Self.table) else { return nil }
        let table = try JSONDecoder().decode(ShieldTable.self, from: data)
        guard table.isValid else { throw CocoaError(.fileReadCorruptFile) }
        return table
    }

    package func lastCallbackAt() throws -> Date? { try value(named: Self.lastCallbackAt) }
    package func reachedLimits() throws -> [ReachedLimit] { try readAll(Self.limit).map(\.value) }
    /// Returns the stored presses, oldest first.
    package func presses() throws -> [ShieldPress] { try readAll(Self.press).map(\.value).sorted { $0.at < $1.at } }

    package func save(_ table: ShieldTable) throws { try write(table, named: Self.table) }
    func save(lastCallbackAt: Date) throws { try write(lastCallbackAt, named: Self.lastCallbackAt) }
    func save(_ limit: ReachedLimit) throws { try write(limit, named: "\(Self.limit)\(UUID())") }
    func save(_ press: ShieldPress) throws { try write(press, named: "\(Self.press)\(press.id)") }

    package func remove(_ press: ShieldPress) throws { try files.remove(named: "\(Self.press)\(press.id)") }

    package func removeLimits(where predicate: (ReachedLimit) -> Bool) throws {
        for (name, limit): (String, ReachedLimit) in try readAll(Self.limit) where predicate(limit) {
            try files.remove(named: name)
        }
    }

    private func readAll<Value: Decodable>(_ prefix: String) throws -> [(name: String, value: Value)] {
        try files.names().filter { $0.hasPrefix(prefix) }.compactMap { name in try value(named: name).map { (name, $0) }
        }
    }

    /// Returns `nil` for a corrupt file, so that it cannot prevent shielding.
    private func value<Value: Decodable>(named name: String) throws -> Value? {
        try files.data(named: name).flatMap { try? JSONDecoder().decode(Value.self, from: $0) }
    }

    private func write(_ value: some Encodable, named name: String) throws {
        try files.write(JSONEncoder().encode(value), named: name)
    }
}
