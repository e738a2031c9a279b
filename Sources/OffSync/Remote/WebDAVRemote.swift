import Foundation
import OffCore
import OffFoundation
import Synchronization

/// A directory on a WebDAV server, such as Nextcloud. It uses neither locks nor `If-Match`, which some servers ignore.
final class WebDAVRemote: SyncRemote {
    private static let propfindBody = Data(
        #"<?xml version="1.0"?><propfind xmlns="DAV:"><prop><resourcetype/></prop></propfind>"#.utf8)

    private let address: URL
    private let credentials: ServiceRequest.Credentials?
    private let client: any HTTPClient
    private let sleep: RetryPolicy.Sleep
    private let canRename = Atomic(true)

    init(address: URL, user: String, password: String, client: any HTTPClient, sleep: @escaping RetryPolicy.Sleep) {
        (self.address, self.client, self.sleep) = (address, client, sleep)
        credentials = user.isEmpty && password.isEmpty ? nil : .init(user: user, password: password)
    }

    var name: String { address.serviceName }

    func prepare() async throws {
        guard try await listNames(in: []) == nil else { return }
        if try await send("MKCOL", makeDirectoryURL([]), allowing: [404, 405, 409]).isSuccess { return }
        _ = try await send("MKCOL", makeDirectoryURL([]).deletingLastPathComponent(), allowing: [405])
        try await makeDirectory([])
    }

    func listNames(in directories: [String]) async throws -> [String]? {
        let headers = ["Depth": "1", "Content-Type": "application/xml"]
        let response = try await send(
            "PROPFIND", makeDirectoryURL(directories), headers: headers, body: Self.propfindBody, allowing: [404])
        guard response.status != 404 else { return nil }
        guard response.status == 207, let names = WebDAVListing.listNames(in: response.body) else {
            throw SyncError.notWebDAV(host: name)
        }
        return names
    }

    func makeDirectory(_ directories: [String]) async throws {
        _ = try await send("MKCOL", makeDirectoryURL(directories), allowing: [405])
    }

    func read(_ path: SyncPath) async throws -> Data {
        do {
            let data = try await send("GET", makeDirectoryURL(path.directories).appending(path: path.file)).body
            guard !data.isEmpty else { throw SyncError.notDownloaded(file: path.description) }
            return data
        } catch SyncError.network(.responseTooLarge) {
            throw SyncError.tooLarge(path)
        }
    }

    /// Uploads under a temporary name and then renames, because some servers expose partially written files.
    ///
    /// Behind a TLS-terminating proxy, a server rejects the MOVE because the destination appears to be another host.
    /// The file is then uploaded directly, and its checksum protects readers from a partial file.
    func add(_ data: Data, at path: SyncPath) async throws {
        let targetURL = makeDirectoryURL(path.directories).appending(path: path.file)
        if canRename.load(ordering: .relaxed) {
            let uploadURL = targetURL.appendingPathExtension("upload")
            try await put(data, at: uploadURL)
            do throws(SyncError) {
                _ = try await send(
                    "MOVE", uploadURL, headers: ["Destination": targetURL.absoluteString, "Overwrite": "F"])
                return
            } catch {
                if error.requiresUserAction { throw error }
            }
            await deleteUpload(uploadURL)
            // If a response was lost, the failed request may be the retry of a MOVE that succeeded.
            if try await listNames(in: path.directories)?.contains(path.file) == true { return }
            canRename.store(false, ordering: .relaxed)
        }
        try await put(data, at: targetURL)
    }

    func remove(_ path: SyncPath) async throws {
        _ = try await send("DELETE", makeDirectoryURL(path.directories).appending(path: path.file), allowing: [404])
    }

    private func put(_ data: Data, at url: URL) async throws(SyncError) {
        do {
            _ = try await send("PUT", url, headers: ["Content-Type": "application/octet-stream"], body: data)
        } catch {
            if !error.requiresUserAction { await deleteUpload(url) }
            throw error
        }
    }

    /// Deletes the partial file of a failed upload, even if the run has been cancelled.
    private func deleteUpload(_ url: URL) async {
        var request = ServiceRequest("DELETE", url, timeout: .seconds(5))
        request.credentials = credentials
        _ = await Task { [client, request] in try? await client.send(request) }.value
    }

    private func makeDirectoryURL(_ directories: [String]) -> URL {
        address.appending(path: ([SyncPath.root] + directories).joined(separator: "/"), directoryHint: .isDirectory)
    }

    private func send(
        _ method: String, _ url: URL, headers: [String: String] = [:], body: Data? = nil, allowing: Set<Int> = []
    ) async throws(SyncError) -> ServiceResponse {
        var request = ServiceRequest(
            method, url, headers: headers, body: body, timeout: .seconds(method == "PUT" || method == "GET" ? 120 : 30),
            maximumResponseBytes: SyncCipher.byteLimit)
        request.credentials = credentials
        let permanentStatuses = method == "MOVE" ? [501, 502, 507] : [501, 507]
        let policy = RetryPolicy(sleep: sleep) {
            $0.status == 423 || ($0.isTransientFailure && !permanentStatuses.contains($0.status))
        }
        let response: ServiceResponse
        do { response = try await policy.send(request, with: client) } catch { throw .network(error) }
        guard response.isSuccess || allowing.contains(response.status) else {
            throw makeError(response.status, of: request)
        }
        return response
    }

    private func makeError(_ status: Int, of request: ServiceRequest) -> SyncError {
        switch status {
        case 401: .signInRefused(host: name)
        case 403: .locationFailed(location: name, reason: "this account may not use that folder (403)")
        case 404 where request.method == "PUT":
            .locationFailed(location: name, reason: "it took no file, so the folder may be read-only")
        case 404, 409: .locationMissing(location: "that folder on \(name)")
        case 405, 501: .notWebDAV(host: name)
        case 413: .uploadTooLarge(host: name, bytes: request.body?.count ?? 0)
        case 507: .locationFull(location: name)
        default:
            .locationFailed(
                location: name, reason: "it answered \(request.method) with status \(status). Try again later")
        }
    }
}
