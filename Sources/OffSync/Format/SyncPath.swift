import Foundation

/// The relative path of a sync file: `laptop-3fa9c1d2/0001/<random>.offsync`.
///
/// Files with other names, such as uploads in progress, are ignored unless they are placeholders.
struct SyncPath: Hashable, CustomStringConvertible, Sendable {
    /// The directory that Off creates in the selected location.
    static let root = "off-sync"
    /// The capacity of a volume. Full volumes never change, so routine runs need not list them.
    static let filesPerVolume = 500

    let device: String
    let volume: String
    var file = Data.random(count: 16).hex + ".offsync"

    var directories: [String] { [device, volume] }
    var description: String { "\(device)/\(volume)/\(file)" }

    static func deviceDirectory(name: String, id: String) -> String {
        let words = name.lowercased().split { !($0.isASCII && ($0.isLetter || $0.isNumber)) }
        return ((words.isEmpty ? ["device"] : words.map(String.init)) + [id]).joined(separator: "-")
    }

    static func volume(_ number: Int) -> String { String(String(10_000 + number).dropFirst()) }

    static func isDevice(_ name: String) -> Bool {
        name.suffix(9).first == "-" && isHex(name.suffix(8), count: 8)
            && name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") }
    }

    static func isVolume(_ name: String) -> Bool { name.count == 4 && name.allSatisfy { $0.isASCII && $0.isNumber } }
    static func isFile(_ name: String) -> Bool { name.hasSuffix(".offsync") && isHex(name.dropLast(8), count: 32) }

    /// Returns the file name that the iCloud, Nextcloud or similar placeholder `name` represents, or `nil`.
    static func resolveFileName(forPlaceholder name: String) -> String? {
        let parts = name.split(separator: ".")
        guard parts.count == 3, ["icloud", "nextcloud", "owncloud", "rsls", "cloud"].contains(parts[2]) else {
            return nil
        }
        let file = "\(parts[0]).\(parts[1])"
        return isFile(file) ? file : nil
    }

    private static func isHex(_ text: Substring, count: Int) -> Bool {
        text.count == count && text.allSatisfy { $0.isASCII && $0.isHexDigit }
    }
}
