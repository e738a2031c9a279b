import Foundation

/// Accumulates a request body and enforces its route's size limit.
struct IncomingBody {
    private let limit: Int
    private var data = Data()
    private var file: UploadedFile?
    private(set) var count = 0
    /// Once set, further data is discarded. It is sent after the body, because libmicrohttpd cannot respond earlier.
    private(set) var errorResponse: HTTPResponse?

    init(_ kind: Route.Body, uploadDirectory: URL) {
        limit = kind.limit
        guard case .file = kind else { return }
        do { file = try UploadedFile(in: uploadDirectory) } catch { reject(with: Self.cannotStore) }
    }

    mutating func append(_ bytes: UnsafeRawBufferPointer) {
        guard errorResponse == nil else { return }
        count += bytes.count
        guard count <= limit else { return reject(with: .tooLarge(limit: limit)) }
        guard let file else { return data.append(contentsOf: bytes) }
        do { try file.append(bytes) } catch { reject(with: Self.cannotStore) }
    }

    func completing(_ head: HTTPRequest) -> HTTPRequest {
        var request = head
        request.body = data
        request.upload = file
        return request
    }

    private mutating func reject(with response: HTTPResponse) {
        (errorResponse, data, file) = (response, Data(), nil)
    }

    private static let cannotStore = HTTPResponse.error(
        507, code: "cannotStore", message: "Off could not keep the file: its temporary folder is full or read-only.")
}
