import Foundation
import OffStorage
import Security

/// Stores secrets as device-only Keychain items, which a backup does not restore to another iPhone.
struct SystemKeychain: Keychain {
    private struct KeychainError: LocalizedError {
        let status: OSStatus

        var errorDescription: String? { "the Keychain answered with status \(status)" }
    }

    func secret(named name: String) throws -> String? {
        var query = makeQuery(named: name)
        query[kSecReturnData] = true
        var result: CFTypeRef?
        try checkStatus(SecItemCopyMatching(query as CFDictionary, &result))
        return (result as? Data).map { String(decoding: $0, as: UTF8.self) }
    }

    func setSecret(_ secret: String?, named name: String) throws {
        let query = makeQuery(named: name)
        guard let secret else { return try checkStatus(SecItemDelete(query as CFDictionary)) }
        let values: [CFString: Any] = [
            kSecValueData: Data(secret.utf8), kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlockThisDeviceOnly,
        ]
        let status = SecItemUpdate(query as CFDictionary, values as CFDictionary)
        try checkStatus(
            status == errSecItemNotFound ? SecItemAdd(query.merging(values) { $1 } as CFDictionary, nil) : status)
    }

    func removeAll() throws { try checkStatus(SecItemDelete(makeQuery(named: nil) as CFDictionary)) }

    private func makeQuery(named name: String?) -> [CFString: Any] {
        var query: [CFString: Any] = [kSecClass: kSecClassGenericPassword, kSecAttrService: "Off"]
        if let name { query[kSecAttrAccount] = name }
        return query
    }

    private func checkStatus(_ status: OSStatus) throws {
        guard status == errSecSuccess || status == errSecItemNotFound else { throw KeychainError(status: status) }
    }
}
