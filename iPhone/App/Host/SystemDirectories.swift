import Foundation
import OffSync

struct SystemDirectories: BookmarkedDirectories {
    func open(_ bookmark: Data, _ work: (URL) throws -> Void) throws {
        var isStale = false
        let url = try URL(resolvingBookmarkData: bookmark, bookmarkDataIsStale: &isStale)
        try url.whileAccessible { try work(url) }
    }

    func coordinate(_ item: URL, isWriting: Bool, _ work: () -> Void) throws {
        var coordinationError: NSError?
        if isWriting {
            NSFileCoordinator().coordinate(writingItemAt: item, error: &coordinationError) { _ in work() }
        } else {
            NSFileCoordinator().coordinate(readingItemAt: item, error: &coordinationError) { _ in work() }
        }
        if let coordinationError { throw coordinationError }
    }
}

extension URL {
    func whileAccessible<Value>(_ work: () throws -> Value) rethrows -> Value {
        let isScoped = startAccessingSecurityScopedResource()
        defer { if isScoped { stopAccessingSecurityScopedResource() } }
        return try work()
    }
}
