import Foundation

/// The URL of the article index and the version of it that is cached.
package struct ArticleIndexSnapshot: Equatable, Sendable {
    package let address: URL
    /// The ETag of the cached version.
    package let etag: String?
    /// The time at which the server last returned or revalidated the cached version.
    package let checkedAt: Date

    package init(address: URL, etag: String?, checkedAt: Date) {
        self.address = address
        self.etag = etag
        self.checkedAt = checkedAt
    }
}
