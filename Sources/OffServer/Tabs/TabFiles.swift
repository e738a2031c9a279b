import Foundation

/// The pending downloads and the pending upload of one tab.
@MainActor
package final class TabFiles {
    package struct Choice: Sendable {
        package let file: UploadedFile
        package let name: String
    }

    typealias Outcome = Result<Choice?, UploadError>

    let uploadLimit: Int
    private var downloads: [(id: Int, response: HTTPResponse)] = []
    private var pendingUpload: (id: Int, continuation: CheckedContinuation<Outcome, Never>)?

    /// Downloads are kept in memory until they are fetched, so only this many recent ones are retained.
    private static let maximumDownloadCount = 4

    init(uploadLimit: Int) {
        self.uploadLimit = uploadLimit
    }

    func offer(_ response: HTTPResponse, id: Int) {
        downloads = downloads.suffix(Self.maximumDownloadCount - 1) + [(id, response)]
    }

    func download(_ request: HTTPRequest) -> HTTPResponse {
        guard let index = downloads.firstIndex(where: { String($0.id) == request.query["id"] }) else {
            return .error(404, code: "downloadGone", message: "That download is over. Ask Off for the file again.")
        }
        return downloads.remove(at: index).response
    }

    /// Waits for the upload with `id`. Any earlier pending wait returns as cancelled.
    func choice(id: Int) async -> Outcome {
        finish(.success(nil))
        return await withCheckedContinuation { pendingUpload = (id, $0) }
    }

    func receive(_ request: HTTPRequest) -> HTTPResponse {
        guard let file = request.upload, let pendingUpload, String(pendingUpload.id) == request.query["id"] else {
            return .error(409, code: "noFileAskedFor", message: "Off is not waiting for a file.")
        }
        finish(.success(Choice(file: file, name: request.query["name"] ?? "file")))
        return .noContent
    }

    /// - Parameter report: The request ID and the failure reason from the page, such as `3 cancelled`.
    func cancelUpload(report: String) {
        let components = report.split(separator: " ")
        guard components.count == 2, let pendingUpload, Int(components[0]) == pendingUpload.id else { return }
        switch components[1] {
        case "cancelled": finish(.success(nil))
        case "tooLarge": finish(.failure(.tooLarge(limit: uploadLimit)))
        case "noSpace": finish(.failure(.noSpace))
        default: finish(.failure(.interrupted))
        }
    }

    func close() {
        downloads = []
        finish(.success(nil))
    }

    private func finish(_ outcome: Outcome) {
        pendingUpload?.continuation.resume(returning: outcome)
        pendingUpload = nil
    }
}

package enum UploadError: LocalizedError, Equatable {
    case tooLarge(limit: Int)
    case noSpace
    case interrupted

    package var errorDescription: String? {
        switch self {
        case .tooLarge(let limit):
            "That file is larger than the \(limit >> 30) GB that Off takes. Choose a smaller one."
        case .noSpace: "The computer that runs Off has no room for a copy of that file. Free some space and try again."
        case .interrupted: "The file did not arrive whole. Check that it can be read, and choose it again."
        }
    }
}
