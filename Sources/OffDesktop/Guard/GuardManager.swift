import Foundation
import Observation
import OffFoundation
import OffRules

/// Manages the extension's install package, its pairing requests and the permissions of each paired browser.
///
/// It persists nothing, because a running browser reports every 30 seconds and a stale report would be misleading.
@MainActor @Observable
package final class GuardManager {
    /// The reported permissions, keyed by device id.
    package private(set) var permissions: [RecordID: GuardPermissions] = [:]
    package private(set) var error: GuardError?

    /// The URL of the extension's listing in each extension store that has one.
    package let listings: [GuardBrowser: URL]

    private var requests: [PairingRequest] = []
    private let packager: any ExtensionPackager

    package init(packager: any ExtensionPackager, listings: [GuardBrowser: URL] = [:]) {
        self.packager = packager
        self.listings = listings
    }

    package func note(_ reported: GuardPermissions, from device: RecordID) {
        if permissions[device] != reported { permissions[device] = reported }
    }

    /// Returns the extension as a ZIP archive, or sets `error` and returns `nil`.
    package func makeArchive(for browser: GuardBrowser) -> Data? {
        do {
            error = nil
            return try packager.makeArchive(for: browser)
        } catch {
            self.error = error
            return nil
        }
    }
}

// MARK: Pairing by a confirmation

extension GuardManager {
    /// Returns the unexpired requests that the user has not declined, oldest first.
    package func openRequests(at now: Moment) -> [PairingRequest] {
        requests.filter { $0.answer != .declined && $0.isAlive(at: now.instant) }
    }

    /// Creates or renews the request for `ticket`. A confirmed request is returned once and then removed.
    package func requestPairing(ticket: String, name: String, at now: Moment) throws -> PairingRequest {
        guard PairingRequest.ticketLengths.contains(ticket.utf8.count) else { throw GuardError.invalidTicket }
        requests.removeAll { !$0.isAlive(at: now.instant) }
        guard let index = requests.firstIndex(where: { $0.ticket == ticket }) else {
            guard requests.count < PairingRequest.limit else { throw GuardError.tooManyRequests }
            let name = try DeviceSnapshot.normalizeName(from: name, scope: .guard)
            requests.append(PairingRequest(name: name, ticket: ticket, requestedAt: now.instant))
            return requests[requests.count - 1]
        }
        requests[index].requestedAt = now.instant
        return requests[index].answer == .confirmed ? requests.remove(at: index) : requests[index]
    }

    package func answer(_ id: RecordID, with answer: PairingRequest.Answer) {
        if let index = requests.firstIndex(where: { $0.id == id }) { requests[index].answer = answer }
    }
}

/// The permissions that the user has granted to the extension in one browser.
package struct GuardPermissions: Decodable, Equatable, Sendable {
    package let privateWindows: Bool
    /// Sites without host permission. They are still blocked, but the extension cannot show warnings or hide
    /// suggestions on them.
    package let sitesWithoutAccess: [AppOrSite]
    /// The `version` in the extension's manifest. Versions before 3.0.0 do not report it.
    package let extensionVersion: String?

    package var hasVersionMismatch: Bool { extensionVersion != BuildConfiguration.version }

    private enum CodingKeys: String, CodingKey {
        case privateWindows = "privateWindows"
        case sitesWithoutAccess = "sitesWithoutAccess"
        case extensionVersion = "extensionVersion"
    }
}

package enum GuardError: CodedError, Equatable {
    case packagingFailed(detail: String)
    case cannotWrite(path: String, reason: String)
    case invalidTicket
    case tooManyRequests

    package var code: String {
        switch self {
        case .packagingFailed: "packagingFailed"
        case .cannotWrite: "cannotWrite"
        case .invalidTicket: "invalidTicket"
        case .tooManyRequests: "tooManyRequests"
        }
    }

    package var errorDescription: String? {
        switch self {
        case .packagingFailed(let detail): "Off could not put the extension together: \(detail)."
        case .cannotWrite(let path, let reason): "The extension could not be written to \(path). \(reason)"
        case .invalidTicket:
            "A ticket has from \(PairingRequest.ticketLengths.lowerBound) to \(PairingRequest.ticketLengths.upperBound) characters."
        case .tooManyRequests: "Too many extensions are asking to be paired. Try again in two minutes."
        }
    }
}
