import Foundation

/// An optional feature. A disabled feature has no Manager, screen, route or network traffic.
package enum Feature: String, CaseIterable, Sendable {
    case library = "library"
    case reminders = "reminders"
    case `guard` = "guard"
    case ai = "ai"
    case sync = "sync"
    case analytics = "analytics"
    case paywall = "paywall"

    var isOnByDefault: Bool { self != .paywall }
}

/// The enabled features: the defaults, overridden by `config.json` in the data directory.
package struct AppConfiguration: Equatable, Sendable {
    private static let maximumFileBytes = 65_536

    package let features: Set<Feature>

    package init(_ overrides: [Feature: Bool] = [:]) {
        features = Set(Feature.allCases.filter { overrides[$0] ?? $0.isOnByDefault })
    }

    /// Uses the defaults if `file` is missing or blank.
    package init(contentsOf file: URL) throws(ConfigurationError) {
        guard FileManager.default.fileExists(atPath: file.path) else {
            self.init()
            return
        }
        guard let data = try? FileHandle(forReadingFrom: file).read(upToCount: Self.maximumFileBytes + 1) ?? Data()
        else {
            throw .invalidConfiguration(path: file.path, reason: "it cannot be read")
        }
        guard data.count <= Self.maximumFileBytes else {
            throw .invalidConfiguration(path: file.path, reason: "it is larger than 64 KB")
        }
        var overrides: [Feature: Bool] = [:]
        for (key, isOn) in try Self.decodeFlags(in: data, path: file.path).sorted(by: { $0.key < $1.key }) {
            guard let feature = Feature(rawValue: key) else { throw .unknownFlag(key, path: file.path) }
            overrides[feature] = isOn
        }
        self.init(overrides)
    }

    package func isOn(_ feature: Feature) -> Bool { features.contains(feature) }

    private static func decodeFlags(in data: Data, path: String) throws(ConfigurationError) -> [String: Bool] {
        do {
            let json = try data.convertToUTF8(source: "it")
            guard !String(decoding: json, as: UTF8.self).trimmed.isEmpty else { return [:] }
            return try JSONDecoder().decode([String: Bool].self, from: json)
        } catch {
            let (key, reason) = (error as? DecodingError)?.explanation ?? ("", error.decodingFailureReason)
            if key.isEmpty { throw .invalidConfiguration(path: path, reason: reason) }
            throw Feature(rawValue: key) == nil ? .unknownFlag(key, path: path) : .invalidFlag(key, path: path)
        }
    }
}

package enum ConfigurationError: CodedError, Equatable {
    case invalidConfiguration(path: String, reason: String)
    case unknownFlag(String, path: String)
    case invalidFlag(String, path: String)

    package var code: String {
        switch self {
        case .invalidConfiguration: "invalidConfiguration"
        case .unknownFlag: "unknownFlag"
        case .invalidFlag: "invalidFlag"
        }
    }

    package var errorDescription: String? {
        switch self {
        case .invalidConfiguration(let path, let reason):
            "\(path) cannot be used: \(reason). It should look like {\"library\": false}."
        case .unknownFlag(let key, let path):
            "\(path) has the unknown key \(key.quoted). The flags are \(Feature.allCases.map(\.rawValue).listed())."
        case .invalidFlag(let key, let path):
            "In \(path), \(key.quoted) must be true or false, without quotation marks."
        }
    }
}
