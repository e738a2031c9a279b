import Foundation
import Synchronization

/// The files that the app shares with its extensions.
public protocol ShieldFiles: Sendable {
    func names() throws -> [String]
    /// Returns `nil` if the file does not exist. Throws if it is unreadable, such as before the first unlock.
    func data(named name: String) throws -> Data?
    /// Writes the file atomically.
    func write(_ data: Data, named name: String) throws
    func remove(named name: String) throws
}

/// A directory in the app group. Reads create no files, because the shield configuration extension cannot write.
public struct ShieldDirectory: ShieldFiles {
    private let url: URL

    public init(in container: URL) { url = container.appending(path: "Shields") }

    public func names() throws -> [String] {
        try ignoringMissingFile { try FileManager.default.contentsOfDirectory(atPath: url.path) } ?? []
    }

    public func data(named name: String) throws -> Data? {
        try ignoringMissingFile { try Data(contentsOf: url.appending(path: name)) }
    }

    public func write(_ data: Data, named name: String) throws {
        try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
        try data.write(to: url.appending(path: name), options: .atomic)
    }

    public func remove(named name: String) throws {
        try ignoringMissingFile { try FileManager.default.removeItem(at: url.appending(path: name)) }
    }

    private func ignoringMissingFile<Value>(_ work: () throws -> Value) throws -> Value? {
        do {
            return try work()
        } catch CocoaError.fileReadNoSuchFile, CocoaError.fileNoSuchFile {
            return nil
        }
    }
}

package final class MockShieldFiles: ShieldFiles {
    private let state = Mutex<(files: [String: Data], isLocked: Bool)>(([:], false))

    package init() {}

    /// Simulates the state between a restart and the first unlock, in which all file access fails.
    package func setLocked(_ isLocked: Bool) { state.withLock { $0.isLocked = isLocked } }

    package func names() throws -> [String] { try open { Array($0.keys) } }
    package func data(named name: String) throws -> Data? { try open { $0[name] } }
    package func write(_ data: Data, named name: String) throws { try open { $0[name] = data } }
    package func remove(named name: String) throws { try open { $0[name] = nil } }

    private func open<Value: Sendable>(_ work: (inout [String: Data]) -> Value) throws -> Value {
        try state.withLock {
            guard !$0.isLocked else { throw CocoaError(.fileReadNoPermission) }
            return work(&$0.files)
        }
    }
}
