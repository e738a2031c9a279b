import Foundation
import OffStorage

/// The name of a portable set of strings.
///
/// Of two copies of a setting the later one wins, so each element is a Boolean setting of its own, with the key
/// `NAME.ELEMENT`. Changes to different elements on two devices then both survive a merge. Off 2.0.0 and earlier stored
/// one array under `NAME`, which still applies to the elements that have no setting.
package struct SetSettingKey: Sendable {
    package static let articlesRead = SetSettingKey(name: "articlesRead")
    private static let all = [articlesRead]

    fileprivate let name: String

    fileprivate var elementPrefix: String { name + "." }

    /// The element settings that are implied by the legacy arrays in `settings` and missing from `settings`.
    static func expandLegacyArrays(in settings: [SettingSnapshot]) throws -> [SettingSnapshot] {
        let existingKeys = Set(settings.map(\.key))
        return try all.flatMap { key -> [SettingSnapshot] in
            guard let array = settings.first(where: { $0.key == key.name }), let elements: [String] = array.decoded()
            else { return [] }
            return try Set(elements.map { key.elementPrefix + $0 }).subtracting(existingKeys).sorted().map {
                try SettingSnapshot(.portable($0), true, updatedAt: array.updatedAt)
            }
        }
    }
}

extension ChangeSource {
    package static func elements(of key: SetSettingKey) -> ChangeSource {
        .records(SettingSnapshot.self) { $0 == key.name || $0.utf8.starts(with: key.elementPrefix.utf8) }
    }
}

extension SettingsStore {
    package func readElements(of key: SetSettingKey) throws -> Set<String> {
        var elements = Set(try value(for: SettingKey<[String]>.portable(key.name)) ?? [])
        for setting in try findSettings(withKeyPrefix: key.elementPrefix) {
            let element = String(setting.key.unicodeScalars.dropFirst(key.elementPrefix.unicodeScalars.count))
            if setting.decoded() == true { elements.insert(element) } else { elements.remove(element) }
        }
        return elements
    }

    package func setElement(_ element: String, of key: SetSettingKey, isMember: Bool, at instant: Date) throws {
        try set(isMember, for: .portable(key.elementPrefix + element), at: instant)
    }
}
