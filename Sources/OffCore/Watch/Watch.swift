import Foundation
import OffFoundation
import OffStorage

/// Records that a guard measured usage during a Day. Without a watch, missing usage means unknown, not zero.
package struct Watch: Identifiable, Hashable, Sendable {
    package struct ID: Hashable, Sendable {
        let day: Day
        let guardName: String
        let device: String
    }

    package let day: Day
    package let guardName: String
    /// The paired device's id, which distinguishes guards with the same name. It may be empty.
    package let device: String
    package let source: UsageReport.Source
    /// The time zones in effect during the Day, so that a later zone change does not shift its usage.
    package var zones: [String]
    /// Whether the guard was disconnected or removed on that Day, which invalidates the watch.
    package var wasDisconnected: Bool
    /// Whether the guard was paired on that Day, and so measured only part of it.
    package var isPartial = false
    package var updatedAt: Date?

    package init(
        day: Day, guardName: String, device: String = "", source: UsageReport.Source = .extension, zones: [String] = [],
        wasDisconnected: Bool = false, updatedAt: Date? = nil
    ) {
        self.day = day
        self.guardName = guardName
        self.device = device
        self.source = source
        self.zones = zones
        self.wasDisconnected = wasDisconnected
        self.updatedAt = updatedAt
    }

    package var id: ID { ID(day: day, guardName: guardName, device: device) }
}

extension Watch: Codable {
    private enum CodingKeys: String, CodingKey {
        case day = "day"
        case device = "device"
        case source = "source"
        case zones = "zones"
        case disconnected = "disconnected"
        case partial = "partial"
        case updatedAt = "updatedAt"
        case guardName = "guard"
    }

    package init(from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        day = try fields.decode(Day.self, forKey: .day)
        guardName = try fields.decode(String.self, forKey: .guardName)
        device = try fields.decodeIfPresent(RecordID.self, forKey: .device)?.description ?? ""
        source = try fields.decodeIfPresent(UsageReport.Source.self, forKey: .source) ?? .extension
        zones = try fields.decodeIfPresent([String].self, forKey: .zones) ?? []
        wasDisconnected = try fields.decodeIfPresent(Bool.self, forKey: .disconnected) ?? false
        isPartial = try fields.decodeIfPresent(Bool.self, forKey: .partial) ?? false
        updatedAt = try fields.decodeIfPresent(Date.self, forKey: .updatedAt)
        guard DeviceName.isValid(guardName) else {
            throw decoder.makeError(
                "its guard needs a name of one line and up to \(DeviceName.characterLimit) characters")
        }
        guard zones.count <= Self.zoneLimit else { throw decoder.makeError("it has over \(Self.zoneLimit) zones") }
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(day, forKey: .day)
        try fields.encode(guardName, forKey: .guardName)
        if !device.isEmpty { try fields.encode(device, forKey: .device) }
        if source != .extension { try fields.encode(source, forKey: .source) }
        if !zones.isEmpty { try fields.encode(zones, forKey: .zones) }
        if wasDisconnected { try fields.encode(true, forKey: .disconnected) }
        if isPartial { try fields.encode(true, forKey: .partial) }
        try fields.encodeIfPresent(updatedAt, forKey: .updatedAt)
    }
}

extension Watch: StoredRecord {
    package static let zoneLimit = 8

    package static let kind = RecordKind(
        Self.self, table: "watch", columns: "day guard device source zones disconnected updated_at partial",
        key: "day guard device", jsonName: "watched", noun: "watched day",
        newTable: .init(
            format: 6,
            """
            day INTEGER NOT NULL, guard TEXT NOT NULL, device TEXT NOT NULL, source TEXT NOT NULL, zones TEXT NOT NULL, \
            disconnected INTEGER NOT NULL, updated_at INTEGER, partial INTEGER NOT NULL, PRIMARY KEY (day, guard, device)
            """))

    package init(row: RecordRow) throws {
        try self.init(
            day: row.value(0), guardName: row.value(1), device: row.value(2), source: row.value(3),
            zones: (row.value(4) as JSONColumn<[String]>).value, wasDisconnected: row.value(5),
            updatedAt: row.optional(6))
        isPartial = try row.value(7)
    }

    package var values: [(any CellValue)?] {
        get throws { [day, guardName, device, source, try JSONColumn(zones), wasDisconnected, updatedAt, isPartial] }
    }

    package var changedAt: Date? { updatedAt }
}

extension Records {
    package var watches: [Watch] {
        get { self[] }
        _modify { yield &self[] }
    }
}
