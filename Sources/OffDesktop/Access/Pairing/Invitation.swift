import Foundation

/// A single-use invitation to pair one device. Redeeming either `code` or `secret` invalidates both.
package struct Invitation: Equatable, Sendable {
    package static let minutesValid = 10
    static let codeDigitCount = 8
    static let maximumAttempts = 5

    package let scope: DeviceScope
    /// The code for manual entry, such as "1234 5678". In an owner invitation it is a full token, valid only for the
    /// owner.
    package let code: String
    /// The token in the QR code or link. It has high entropy, so failed attempts at `code` do not invalidate it.
    package let secret: String
    package let createdAt: Date

    package var expiresAt: Date { createdAt + Double(Self.minutesValid * 60) }

    /// Returns the URL that redeems this invitation on the server at `address`.
    package func link(at address: String) -> String { "\(address)/pair?code=\(secret)" }

    /// Returns the URL of an owner invitation. It is safe in process arguments, which every account can read.
    package func makeOwnerLink(at address: String) -> String { "\(address)/pair?code=\(code)" }
}

/// The stored form of an invitation. Each scope has at most one.
package struct InvitationSnapshot: Hashable, Sendable {
    let scope: DeviceScope
    let codeDigest: String
    let secretDigest: String
    let expiresAt: Date
    var remainingAttempts = Invitation.maximumAttempts

    /// Returns whether the invitation is unexpired at `now`. Setting the clock back does not extend its validity.
    func isOpen(at now: Date) -> Bool {
        now < expiresAt && expiresAt.timeIntervalSince(now) <= Double(Invitation.minutesValid + 1) * 60
    }

    func accepts(digest: String) -> Bool { digest == secretDigest || (digest == codeDigest && remainingAttempts > 0) }
}
