import Foundation
import OffFoundation

/// Loads the whole file into memory, for hosts without a streaming parser.
package struct FoundationObjectReader: JSONObjectReader {
    package init() {}

    package func read(
        _ file: URL, keys: Set<String>, part: (_ key: String, _ offset: Int, _ json: Data) throws -> Void
    ) throws {
        for (key, value) in try parseObject(in: file).filter({ keys.contains($0.key) }).sorted(by: { $0.key < $1.key })
        {
            guard let list = value as? [Any], !list.isEmpty else {
                try part(key, 0, serializeJSON(for: value, at: key))
                continue
            }
            for offset in stride(from: 0, to: list.count, by: JSONObjectLimit.partElements) {
                let elements = try list.indices[offset...].prefix(JSONObjectLimit.partElements).map {
                    try serializeJSON(for: list[$0], at: "\(key)[\($0)]")
                }
                try part(key, offset, Data("[".utf8) + Data(elements.joined(separator: ",".utf8)) + Data("]".utf8))
            }
        }
    }

    private func parseObject(in file: URL) throws(ExportFileError) -> [String: Any] {
        let json: Data
        do {
            let size = try file.resolvingSymlinksInPath().resourceValues(forKeys: [.fileSizeKey]).fileSize ?? 0
            guard size <= JSONObjectLimit.fileBytes else { throw ExportFileError.fileTooLarge }
            json = try Data(contentsOf: file, options: .mappedIfSafe).convertToUTF8(source: "The file")
        } catch let error as TextError {
            throw .text(error)
        } catch {
            throw error as? ExportFileError ?? .unreadableFile(path: file.path, reason: error.localizedDescription)
        }
        guard let first = json.first(where: { $0 > UInt8(ascii: " ") }) else { throw .emptyFile }
        guard first == UInt8(ascii: "{") || first == UInt8(ascii: "[") else { throw .notABackup }
        let nesting = json.jsonNesting
        guard nesting.maximumDepth <= JSONObjectLimit.depth else { throw .nestedTooDeep }
        guard first == UInt8(ascii: "{") else { throw .notABackup }
        guard !nesting.isTruncated else { throw .truncated }
        do {
            return try JSONSerialization.jsonObject(with: json) as? [String: Any] ?? [:]
        } catch {
            let detail = (error as NSError).userInfo[NSDebugDescriptionErrorKey] as? String ?? "it cannot be read"
            throw .invalidJSON(reason: detail.trimmingCharacters(in: ["."]))
        }
    }

    private func serializeJSON(for value: Any, at location: @autoclosure () -> String) throws -> Data {
        let json = try JSONSerialization.data(withJSONObject: value, options: .fragmentsAllowed)
        try JSONObjectLimit.check(json.count, at: location())
        return json
    }
}
