import OffFoundation

/// An error that prevents importing a file.
package enum ImportError: CodedError, Equatable {
    case unreadableFile(path: String, reason: String)
    case emptyFile
    case fileTooLarge(kind: String, byteLimit: Int)
    case tooManyParts(kind: String, limit: Int)
    case nestedTooDeep(kind: String, limit: Int)
    case truncated
    case text(TextError)
    case invalidJSON(reason: String)
    case unclosedQuote(row: Int)
    case damagedFile(detail: String)
    case encryptedArchive
    case unknownFormat
    case offDatabase
    case ambiguousDate(location: String, text: String, candidates: [Day])
    case ambiguousZone(location: String, text: String, zones: [String])
    case headerMissing
    case unknownMoods([String])
    case habitNeeded(among: [String])
    case unknownHabit(String, among: [String])
    case habitHasNoTarget(String)

    package var code: String {
        switch self {
        case .unreadableFile: "unreadableFile"
        case .emptyFile: "emptyFile"
        case .fileTooLarge: "fileTooLarge"
        case .tooManyParts: "tooManyParts"
        case .nestedTooDeep: "nestedTooDeep"
        case .truncated: "cutShort"
        case .text(let error): error.code
        case .invalidJSON: "invalidJSON"
        case .unclosedQuote: "unclosedQuote"
        case .damagedFile: "damagedFile"
        case .encryptedArchive: "lockedArchive"
        case .unknownFormat: "unknownFormat"
        case .offDatabase: "offDatabase"
        case .ambiguousDate: "ambiguousDate"
        case .ambiguousZone: "ambiguousZone"
        case .headerMissing: "headerMissing"
        case .unknownMoods: "unknownMoods"
        case .habitNeeded: "habitNeeded"
        case .unknownHabit: "unknownHabit"
        case .habitHasNoTarget: "habitHasNoTarget"
        }
    }

    package var errorDescription: String? { "\(cause) Nothing was imported." }

    package var cause: String {
        switch self {
        case .unreadableFile(let path, let reason): "\(path) cannot be read: \(reason)."
        case .emptyFile: "The file is empty."
        case .fileTooLarge(let kind, let limit):
            "The file is too large: \(kind) can be up to \(Self.formatSize(limit))."
        case .tooManyParts(let kind, let limit): "The file is too large: it holds more than \(limit) \(kind)."
        case .nestedTooDeep(let kind, let limit): "The file is nested too deep: \(kind) can have \(limit) levels."
        case .truncated: "The file is cut short: it ends too early. Export or copy it again."
        case .text(let error): error.descriptionWithOption
        case .invalidJSON(let reason): "The file is not valid JSON: \(reason)."
        case .unclosedQuote(let row):
            "A quotation mark in row \(row) is not closed, so the file is cut short or its rows run together."
        case .damagedFile(let detail): "The file is damaged or cut short (\(detail)). Export or copy it again."
        case .encryptedArchive: "The archive has a password. Unpack it, and import the file inside."
        case .unknownFormat:
            """
            This is not a file that Off can import. It reads its own JSON backup; Chromium, Firefox and Safari \
            history; the whole export of TikTok, YouTube or Instagram; ActivityWatch; Daylio; and Loop's whole ZIP or backup.
            """
        case .offDatabase: "This is a copy of Off's database. Restore it from Backups, or with `off restore`."
        case .ambiguousDate(let location, let text, let candidates):
            """
            The date \(text.quoted) in \(location) is ambiguous: it could be \
            \(candidates.map(\.nameWithYear).listed(with: "or")). Say which with \
            \(candidates.map { "--date \($0)" }.listed(with: "or")), and the other dates are read the same way.
            """
        case .ambiguousZone(let location, let text, let zones):
            """
            The time \(text.quoted) in \(location) does not say for certain which time zone it is in. Say which, as with \
            \(zones.map { "--zone \($0)" }.listed(with: "or")).
            """
        case .headerMissing:
            """
            The table's header row is missing or incomplete, so Off cannot tell what its columns are. Put the row back, or import \
            the whole export as the app made it.
            """
        case .unknownMoods(let names):
            """
            Off does not know the level of \(names.map(\.quoted).listed()). Give each one from 1 (worst) to 5 \
            with --mood NAME=LEVEL.
            """
        case .habitNeeded(let names): "Choose a habit with --habit NAME: \(names.map(\.quoted).listed(with: "or"))."
        case .unknownHabit(let name, let names):
            "The file has no habit called \(name.quoted). It has \(names.map(\.quoted).listed())."
        case .habitHasNoTarget(let name):
            "\(name.quoted) counts an amount, and this export leaves out its target. Use Loop's full backup."
        }
    }

    private static func formatSize(_ bytes: Int) -> String {
        bytes < 1_000_000_000 ? "\(bytes / 1_000_000) MB" : "\(bytes / 1_000_000_000) GB"
    }
}
