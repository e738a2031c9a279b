import Foundation
import OffCore
import OffStorage

/// A file in sync format 1, in which each version replaces a whole record.
struct FirstFormatBatch: Decodable {
    struct Version: Decodable {
        let kind: String
        let key: String
        let id: String
        let timestamp: Int
        /// The row as a JSON array, or `nil` for a deletion.
        let value: String?
        /// The ids of the check-in versions that the writer had received.
        let ancestors: [String]
        let device: String

        private enum CodingKeys: String, CodingKey {
            case kind = "kind"
            case key = "key"
            case id = "id"
            case timestamp = "stamp"
            case value = "value"
            case ancestors = "ancestors"
            case device = "device"
        }
    }

    let format: Int
    let device: String
    let versions: [Version]

    private enum CodingKeys: String, CodingKey {
        case format = "format"
        case device = "device"
        case versions = "versions"
    }
}

extension ReceivedBatch {
    /// Resolves the `versions` of all format 1 files together, which is required to distinguish edits from conflicts.
    init(resolving versions: [FirstFormatBatch.Version]) {
        self.init(device: "")
        for versions in Dictionary(grouping: versions, by: { [$0.kind, $0.key] }).values {
            guard let kind = RecordKind.named(versions[0].kind) else { continue }
            func copy(of version: FirstFormatBatch.Version) -> RecordCopy? {
                try? FirstRelease.copy(of: kind, key: version.key, value: version.value, timestamp: version.timestamp)
            }
            for head in Self.findHeads(of: versions, keepsConflicts: kind === CheckInSnapshot.kind) {
                guard let latest = copy(of: head) else { continue }
                let ancestorCopies = versions.filter { head.ancestors.contains($0.id) }.compactMap(copy)
                let resolved = ancestorCopies.reduce(latest) { FirstRelease.overwriting($1, with: $0, of: kind) }
                add(resolved, of: kind, from: .own, sentBy: head.device)
            }
        }
    }

    private static func findHeads(of versions: [FirstFormatBatch.Version], keepsConflicts: Bool) -> [FirstFormatBatch
        .Version]
    {
        guard versions.count > 1 else { return versions }
        guard keepsConflicts else {
            let last = versions.max {
                ($0.timestamp, $0.value == nil ? 0 : 1, $0.id) < ($1.timestamp, $1.value == nil ? 0 : 1, $1.id)
            }
            return last.map { [$0] } ?? []
        }
        let ancestorIDs = Set(versions.flatMap(\.ancestors))
        return versions.filter { !ancestorIDs.contains($0.id) }
    }
}
