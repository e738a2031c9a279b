import Foundation

/// The sessions of browsers that entered the passcode. They are not persisted, so a restart locks every browser.
struct UnlockedBrowsers {
    static let lifetimeSeconds: TimeInterval = 12 * 3600
    private static let maximumKeyCount = 100

    private var keys: [(digest: String, createdAt: Date)] = []

    mutating func add(digest: String, at now: Date) {
        keys = keys.suffix(Self.maximumKeyCount - 1) + [(digest, now)]
    }

    func contains(digest: String, at now: Date) -> Bool {
        keys.contains { $0.digest == digest && abs(now.timeIntervalSince($0.createdAt)) < Self.lifetimeSeconds }
    }
}
