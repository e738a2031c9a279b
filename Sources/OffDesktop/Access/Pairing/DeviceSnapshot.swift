import Foundation
import OffCore
import OffFoundation
import OffStorage

/// The permissions of a device's token.
package enum DeviceScope: String, CaseIterable, Codable, Sendable, SQLRepresentable {
    /// Grants access to every screen.
    case browser = "browser"
    /// The browser extension, which can query the gate and report usage but cannot read check-ins.
    case `guard` = "guard"
    /// A phone shortcut, which has the same permissions as the extension.
    case automation = "automation"

    package var name: String {
        switch self {
        case .browser: "Browser"
        case .guard: "Extension"
        case .automation: "Automation"
        }
    }
}

/// A paired browser, extension or automation. Only the digest of its token is stored.
package struct DeviceSnapshot: Identifiable, Hashable, Sendable {
    package static let nameLimit = DeviceName.characterLimit
    package static let limit = 100

    package let id: RecordID
    package let name: String
    package let scope: DeviceScope
    package let pairedAt: Date
    /// The time of the last request, accurate to one minute. It equals `pairedAt` until the token is first used.
    package var lastSeenAt: Date
    let tokenDigest: String

    package var hasBeenUsed: Bool { lastSeenAt != pairedAt }

    /// Returns display text such as "Not used yet" or "Last heard from 5 minutes ago".
    package func formatLastUse(seenAt now: Date) -> String {
        hasBeenUsed ? "Last heard from \(formatLastSeen(seenAt: now))" : "Not used yet"
    }

    /// A reinstalled extension loses its state, so it is matched by `name`. A second profile of the same browser has
    /// the same name, and is distinguished by making a request after `newerDevice` was paired.
    func isReplaced(by newerDevice: DeviceSnapshot) -> Bool {
        scope == .guard && newerDevice.scope == .guard && name == newerDevice.name && lastSeenAt <= newerDevice.pairedAt
    }

    package func formatLastSeen(seenAt now: Date) -> String { lastSeenAt.ago(seenAt: now) }

    /// Normalizes `input` to one line without control characters, because names are untrusted and printed in a
    /// terminal.
    static func normalizeName(from input: String, scope: DeviceScope) throws(AccessError) -> String {
        let name = DeviceName.normalize(input)
        guard name.fits(characterLimit: nameLimit) else { throw .deviceNameTooLong }
        return name.isEmpty ? scope.name : name
    }
}

/// The result of pairing, which is the only value that contains the plaintext token.
package struct PairedDevice: Equatable, Sendable {
    package let device: DeviceSnapshot
    package let token: String
}
