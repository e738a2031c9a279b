import Foundation
import Synchronization

/// A platform's HTTP library. The extension adds the timeout, redirects and authentication for every platform.
package protocol HTTPTransport: HTTPClient {
    /// Sends one request without a timeout, and returns when the response arrives or the task is cancelled.
    ///
    /// It follows no redirect, uses `credentials` only for Digest, and bypasses proxies for loopback hosts.
    func exchange(_ request: ServiceRequest) async -> Result<ServiceResponse, NetworkError>
}

/// Cached for the process lifetime, because a server may count each Basic attempt as a failed login.
private let digestOrigins = Mutex<Set<String>>([])

extension HTTPTransport {
    private static var maximumRedirects: Int { 3 }

    package func send(_ request: ServiceRequest) async throws(NetworkError) -> ServiceResponse {
        try request.validate()
        let outcome = await withTaskGroup(of: Result<ServiceResponse, NetworkError>.self) { group in
            group.addTask { await self.sendFollowingRedirects(request) }
            group.addTask {
                try? await Task.sleep(for: request.timeout)
                return .failure(.timedOut(host: request.url.serviceName, after: request.timeout))
            }
            defer { group.cancelAll() }
            return await group.next()
        }
        guard let outcome, !Task.isCancelled else { throw .cancelled }
        return try outcome.get()
    }

    /// Follows same-origin redirects. A library would send credentials to any host and change the method to GET.
    private func sendFollowingRedirects(_ initialRequest: ServiceRequest) async -> Result<ServiceResponse, NetworkError>
    {
        var request = initialRequest
        for _ in 0...Self.maximumRedirects {
            let outcome = await sendAuthenticated(request)
            guard case .success(let response) = outcome, [301, 302, 307, 308].contains(response.status),
                let target = response.header("Location").flatMap({ URL(string: $0, relativeTo: request.url) })
            else { return outcome }
            request.redirect(to: target.absoluteURL)
            guard request.url.origin == initialRequest.url.origin else { break }
        }
        let target = "\(request.url.scheme ?? "http")://\(request.url.serviceName)"
        return .failure(.redirected(host: initialRequest.url.serviceName, to: target))
    }

    /// Retries only if the server requires the other scheme, so a wrong password is not sent twice.
    private func sendAuthenticated(_ request: ServiceRequest) async -> Result<ServiceResponse, NetworkError> {
        guard let credentials = request.credentials else { return await exchange(request) }
        var basicRequest = request
        basicRequest.credentials = nil
        basicRequest.headers["Authorization"] =
            "Basic " + Data("\(credentials.user):\(credentials.password)".utf8).base64EncodedString()

        let origin = request.url.origin
        let triesDigest = digestOrigins.withLock { $0.contains(origin) }
        let outcome = await exchange(triesDigest ? request : basicRequest)
        guard case .success(let response) = outcome, response.status == 401,
            let challenges = response.header("WWW-Authenticate")?.lowercased().split(separator: ","),
            challenges.contains(where: { String($0).trimmed.hasPrefix("digest ") }) != triesDigest
        else { return outcome }
        digestOrigins.withLock { $0 = triesDigest ? $0.subtracting([origin]) : $0.union([origin]) }
        return await exchange(triesDigest ? basicRequest : request)
    }
}

extension ServiceRequest {
    /// Sets `url` to `target`. A `Destination` header in the same directory is moved to the new directory too.
    fileprivate mutating func redirect(to target: URL) {
        if let destination = headers["Destination"].flatMap({ URL(string: $0) }),
            destination.pathComponents.dropLast() == url.pathComponents.dropLast()
        {
            headers["Destination"] =
                target.deletingLastPathComponent().appending(path: destination.lastPathComponent).absoluteString
        }
        url = target
    }
}

extension URL {
    fileprivate var origin: String {
        let scheme = scheme?.lowercased() ?? ""
        return "\(scheme)://\(host()?.lowercased() ?? ""):\(port ?? (scheme == "https" ? 443 : 80))"
    }
}
