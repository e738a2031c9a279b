import Foundation
import OffFoundation
import OffStorage

extension SettingSnapshot: StoredRecord {
    package static let kind = RecordKind(
        Self.self, table: "setting", columns: "key value updated_at", key: "key", jsonName: "preferences",
        noun: "setting", localKeys: devicePrefix)

    package init(row: RecordRow) throws {
        try self.init(key: row.value(0), value: row.value(1), updatedAt: row.value(2))
    }

    package var values: [(any CellValue)?] { [key, value, updatedAt] }
    package var changedAt: Date? { updatedAt }

    /// The day rule is imported only if no plan or day rule exists. After that only the user changes it, effective
    /// tomorrow.
    package func canBeImported(into existing: Records) -> Bool {
        !isDayRule || (existing.plans.isEmpty && !existing.settings.contains(where: \.isDayRule))
    }

    private var isDayRule: Bool { key == SettingKey.days.name }
}

/// An export stores the day start and time zone under `settings`, and the other settings under `preferences`.
extension SettingSnapshot: CustomExportable {
    private struct ExportedDaySettings: Codable {
        var dayStart: ClockTime?
        var zone: String?
        var pending: DaySettings.Change?

        private enum CodingKeys: String, CodingKey {
            case dayStart = "dayStart"
            case zone = "zone"
            case pending = "pending"
        }
    }

    package static let memberNames = ["settings", "preferences"]

    package static func members(for records: [SettingSnapshot], today: Day) -> [any Encodable] {
        let days: DaySettings = records.first(where: \.isDayRule)?.decoded() ?? DaySettings()
        let rule = days.rule(on: today)
        let exported = ExportedDaySettings(
            dayStart: rule.dayStart, zone: rule.zone, pending: days.pendingChange(after: today))
        let preferences = records.filter { !$0.isDayRule }
        return preferences.isEmpty ? [exported] : [exported, preferences]
    }

    package static func records(in json: Data, ofMember name: String, at instant: Date) throws -> [SettingSnapshot] {
        guard name == "preferences" else { return try decodeDayRule(in: json) }
        let settings = try JSONDecoder.off().decode([SettingSnapshot]?.self, from: json) ?? []
        for setting in settings {
            guard (try? JSONSerialization.jsonObject(with: Data(setting.value.utf8), options: .fragmentsAllowed)) == nil
            else { continue }
            throw makeDecodingError("the value of \(setting.key.quoted) is not JSON")
        }
        return try settings.filter { !$0.isDayRule } + SetSettingKey.expandLegacyArrays(in: settings)
    }

    /// The export has no timestamp for the day rule, so it gets timestamp 0 and loses to a value set on any device.
    private static func decodeDayRule(in json: Data) throws -> [SettingSnapshot] {
        guard let exported = try JSONDecoder.off().decode(ExportedDaySettings?.self, from: json) else { return [] }
        let rule = DayRule(dayStart: exported.dayStart ?? DayRule().dayStart, zone: exported.zone)
        let days = DaySettings(first: rule, changes: exported.pending.map { [$0] } ?? [])
        do {
            for rule in [rule] + days.changes.map(\.rule) { try rule.validate() }
        } catch {
            throw makeDecodingError(String(error.localizedDescription.dropLast()))
        }
        return days == DaySettings() ? [] : [try SettingSnapshot(.days, days, updatedAt: Date(milliseconds: 0))]
    }

    private static func makeDecodingError(_ reason: String) -> DecodingError {
        .dataCorrupted(.init(codingPath: [], debugDescription: reason))
    }
}

extension Records {
    package var settings: [SettingSnapshot] {
        get { self[] }
        _modify { yield &self[] }
    }
}
