import Foundation
import OffDesktop
import OffFoundation
import OffStorage

/// The distributor's service accounts, read from `services.json` in the data directory.
package struct ServiceAccounts: Equatable, Sendable {
    private static let maximumFileBytes = 65_536

    package var telemetryDeck: TelemetryDeckAccount?
    package var revenueCat: RevenueCatAccount?
    package var extensionListings: [GuardBrowser: URL] = [:]

    package init() {}

    /// Reads the accounts. A missing or blank file yields no accounts.
    package init(in directory: DataDirectory) throws(ServiceAccountsError) {
        let file = directory.url.appending(path: "services.json")
        guard FileManager.default.fileExists(atPath: file.path) else { return }
        do {
            let data = try FileHandle(forReadingFrom: file).read(upToCount: Self.maximumFileBytes + 1) ?? Data()
            guard data.count <= Self.maximumFileBytes else {
                throw AccountFields.ValidationError("it is larger than 64 KB")
            }
            let json = try data.convertToUTF8(source: "it")
            guard !String(decoding: json, as: UTF8.self).trimmed.isEmpty else { return }
            let accounts = try JSONDecoder().decode([String: [String: String]].self, from: json)
            for (name, values) in accounts.sorted(by: { $0.key < $1.key }) {
                switch name {
                case "telemetryDeck": telemetryDeck = try TelemetryDeckAccount(AccountFields(name, values))
                case "revenueCat": revenueCat = try RevenueCatAccount(AccountFields(name, values))
                case "extension": extensionListings = try Self.listings(AccountFields(name, values))
                default:
                    throw AccountFields.ValidationError("\(name.quoted) is not extension, telemetryDeck or revenueCat")
                }
            }
        } catch {
            throw .invalidServices(path: file.path, reason: error.decodingFailureReason)
        }
    }

    private static func listings(_ fields: AccountFields) throws -> [GuardBrowser: URL] {
        try fields.allow(only: GuardBrowser.allCases.map(\.rawValue))
        return try GuardBrowser.allCases.filter { fields.has($0.rawValue) }.reduce(into: [:]) {
            $0[$1] = try fields.address($1.rawValue)
        }
    }
}

package enum ServiceAccountsError: CodedError, Equatable {
    case invalidServices(path: String, reason: String)

    package var code: String {
        switch self {
        case .invalidServices: "invalidServices"
        }
    }

    package var errorDescription: String? {
        switch self {
        case .invalidServices(let path, let reason):
            "\(path) cannot be used: \(reason). Until it is mended, Off calls neither service."
        }
    }
}

/// The fields of one account. Error messages name the key but never the value, which may be a secret.
struct AccountFields {
    struct ValidationError: LocalizedError {
        let errorDescription: String?

        init(_ reason: String) { errorDescription = reason }
    }

    private let account: String
    private let values: [String: String]

    init(_ account: String, _ values: [String: String]) {
        self.account = account
        self.values = values
    }

    func has(_ key: String) -> Bool { values[key] != nil }

    func allow(only keys: [String]) throws {
        guard let unknown = values.keys.sorted().first(where: { !keys.contains($0) }) else { return }
        throw ValidationError("\(account) has the unknown key \(unknown.quoted); its keys are \(keys.listed())")
    }

    func value<Value>(
        _ key: String, or fallback: String? = nil, mustBe expectedDescription: String, _ read: (String) -> Value?
    ) throws
        -> Value
    {
        guard let text = values[key]?.trimmed ?? fallback else { throw ValidationError("\(account).\(key) is missing") }
        guard !text.isEmpty, let value = read(text) else {
            throw ValidationError("\(account).\(key) must be \(expectedDescription)")
        }
        return value
    }

    /// Returns the URL for `key`. The scheme must be `https` unless the host is a loopback address.
    func address(_ key: String, or fallback: String? = nil) throws -> URL {
        try value(key, or: fallback, mustBe: "an https address") { text in
            URL(webLink: text).flatMap { url in
                url.scheme == "https" || ["127.0.0.1", "localhost", "::1"].contains(url.host()) ? url : nil
            }
        }
    }
}
