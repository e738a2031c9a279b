import Foundation

/// Exports a file, as a download in a browser or through the share sheet on an iPhone.
@MainActor
public protocol FileSaver: Sendable {
    func save(_ data: Data, named name: String, mediaType: String)
}
