import OffFoundation

package enum ExportFileError: CodedError, Equatable {
    case unreadableFile(path: String, reason: String)
    case emptyFile
    case fileTooLarge
    case nestedTooDeep
    case truncated
    case text(TextError)
    case notABackup
    case newerBackup(version: Int)
    case invalidJSON(reason: String)
    case invalidRecord(location: String, reason: String)

    package var code: String {
        switch self {
        case .unreadableFile: "unreadableFile"
        case .emptyFile: "emptyFile"
        case .fileTooLarge: "fileTooLarge"
        case .nestedTooDeep: "nestedTooDeep"
        case .truncated: "cutShort"
        case .text(let error): error.code
        case .notABackup: "notABackup"
        case .newerBackup: "newerBackup"
        case .invalidJSON: "invalidJSON"
        case .invalidRecord: "invalidRecord"
        }
    }

    package var errorDescription: String? { "\(cause) Nothing was imported." }

    private var cause: String {
        switch self {
        case .unreadableFile(let path, let reason): "\(path) cannot be read: \(reason)"
        case .emptyFile: "The file is empty."
        case .fileTooLarge: "The file is too large: a backup can be up to \(JSONObjectLimit.fileBytes / 1_000_000) MB."
        case .nestedTooDeep: "The file is nested too deep: a backup has at most \(JSONObjectLimit.depth) levels."
        case .truncated: "The file is cut short: its JSON ends too early. Export or copy it again."
        case .text(let error): error.localizedDescription
        case .notABackup: "This is not a backup made by Off."
        case .newerBackup(let version):
            "The backup is version \(version), from a newer Off; this one reads up to version \(ExportFile.version). Update Off."
        case .invalidJSON(let reason): "The file is not valid backup JSON: \(reason)."
        case .invalidRecord(let location, let reason): "The backup has a fault at \(location): \(reason)."
        }
    }
}
