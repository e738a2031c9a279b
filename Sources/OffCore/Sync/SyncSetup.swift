import Foundation
import OffFoundation
import OffRules

/// The values that the user enters to enable sync.
package struct SyncSetup: Equatable, Sendable {
    package enum Kind: String, CaseIterable, Codable, Sendable {
        case directory = "folder"
        case webdav = "webdav"

        package var name: String { self == .directory ? "Shared folder" : "WebDAV" }
    }

    package static let passphraseLength = 8...1000
    package static let nameLimit = 40

    package var kind: Kind
    /// The directory path or the server URL.
    package var location: String
    /// The security-scoped bookmark of the directory on iOS, where a path grants no access and can change.
    package var bookmark: Data?
    package var user = ""
    package var password = ""
    package var passphrase: String
    /// The confirmation for hidden input, which is the only way to detect a typing error on the first device.
    package var repeatedPassphrase: String?
    /// The name that other devices display. If it is empty, the host name is used.
    package var deviceName: String
    package var plan = PlanChoice.remote

    package init(kind: Kind = .directory, location: String = "", passphrase: String = "", deviceName: String = "") {
        self.kind = kind
        self.location = location
        self.passphrase = passphrase
        self.deviceName = deviceName
    }

    func validateLocation() throws(SyncError) {
        switch kind {
        case .directory:
            guard location.trimmed.hasPrefix("/") || location.trimmed.hasPrefix("~/") else { throw .invalidDirectory }
        case .webdav:
            guard let address = URL(service: location) else { throw .network(.invalidAddress) }
            guard address.user() == nil, address.password() == nil else { throw .passwordInAddress }
        }
    }

    package func validate() throws(SyncError) {
        try validateLocation()
        guard passphrase.count >= Self.passphraseLength.lowerBound,
            passphrase.fits(characterLimit: Self.passphraseLength.upperBound)
        else { throw .invalidPassphrase }
        guard repeatedPassphrase == nil || repeatedPassphrase == passphrase else { throw .passphrasesDiffer }
        guard deviceName.trimmed.fits(characterLimit: Self.nameLimit) else { throw .deviceNameTooLong }
    }
}
