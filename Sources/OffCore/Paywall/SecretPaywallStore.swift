import Foundation
import OffFoundation
import OffStorage

/// Stores the id as a secret, which backups exclude. The entitlement is in the same file, so the two stay consistent.
package struct SecretPaywallStore: PaywallStore {
    private static let name = "supporter"

    private let secrets: any SecretStore

    package init(_ secrets: any SecretStore) { self.secrets = secrets }

    package func loadSupporter() throws -> SupporterSnapshot? {
        guard let text = try secrets.secret(named: Self.name) else { return nil }
        guard let supporter = JSONColumn<SupporterSnapshot>(stored: text)?.value else {
            throw StorageError.storageFailed(detail: "secrets/\(Self.name) is damaged; restore the purchase by its id")
        }
        return supporter
    }

    package func save(_ supporter: SupporterSnapshot) throws {
        try secrets.setSecret(JSONColumn(supporter).stored, named: Self.name)
    }
}
