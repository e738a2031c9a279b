import Foundation
import OffFoundation

/// A pairing request from a local extension, which the user must confirm.
package struct PairingRequest: Identifiable, Equatable, Sendable {
    package enum Answer: String, Sendable {
        case waiting = "waiting"
        case confirmed = "confirmed"
        case declined = "declined"
    }

    static let limit = 5
    static let ticketLengths = 32...100
    /// The lifetime exceeds 60 seconds, because browsers throttle background pages to one request per minute.
    private static let timeToLiveSeconds = 90.0

    package let id = RecordID()
    package let name: String
    package internal(set) var answer = Answer.waiting
    /// A secret that only the requester knows, so that no other client can retrieve the token.
    let ticket: String
    var requestedAt: Date

    func isAlive(at now: Date) -> Bool { abs(now.timeIntervalSince(requestedAt)) <= Self.timeToLiveSeconds }
}
