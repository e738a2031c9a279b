import Foundation

/// Validates the network origin of a request. `AccessControl` then authenticates the client.
///
/// It defends against cross-origin web pages, and against proxies that make remote clients appear local.
package struct AdmissionPolicy: Sendable {
    private static let localNames = ["127.0.0.1", "localhost", "[::1]"]
    private static let extensionSchemes = ["chrome-extension://", "moz-extension://"]

    /// Whether other machines may connect directly.
    package let isOpenToNetwork: Bool
    /// The external address of a reverse proxy or a user-supplied certificate.
    package let publicAddress: PublicAddress?

    /// Creates a policy that by default admits only loopback connections.
    package init(isOpenToNetwork: Bool = false, publicAddress: PublicAddress? = nil) {
        self.isOpenToNetwork = isOpenToNetwork
        self.publicAddress = publicAddress
    }

    /// Whether remote clients can connect, in which case a loopback peer address does not imply trust.
    package var isRemote: Bool { isOpenToNetwork || publicAddress != nil }

    /// Returns `false` only for an unencrypted request from the owner's account to a local-only server.
    func needsPairing(_ request: HTTPRequest) -> Bool { isRemote || request.isSecure || !request.isFromOwner }

    /// Returns whether remote peers are allowed. A TLS listener always allows them, even if Settings enabled it.
    private func isOpen(to request: HTTPRequest) -> Bool { isOpenToNetwork || request.isSecure }

    /// Returns a 403 response, or `nil` if `request` is admitted.
    package func checkAccess(for request: HTTPRequest) -> HTTPResponse? {
        guard request.isFromLoopback || isOpen(to: request) else {
            return .error(403, code: "notLocal", message: "Off answers only on the computer where it runs.")
        }
        guard isRemote || !request.isForwarded else {
            return .error(403, code: "proxied", message: "To use Off through a proxy, start it with --public-url.")
        }
        guard let host = request.headers["Host"]?.lowercased(), isAllowed(host: host, onNetwork: isOpen(to: request))
        else {
            return .error(403, code: "foreignHost", message: "Open Off at the address it printed, not by another name.")
        }
        guard hasAllowedOrigin(request, host: host) else {
            return .error(403, code: "foreignOrigin", message: "Off does not take requests from other sites.")
        }
        return nil
    }

    /// Returns whether the browser's connection uses TLS, even if a proxy terminates it. Form posts include `Origin`.
    func isEncrypted(_ request: HTTPRequest) -> Bool {
        if request.isSecure { return true }
        guard let publicAddress, publicAddress.isEncrypted else { return false }
        if let origin = request.headers["Origin"] { return origin.lowercased() == publicAddress.origin }
        return request.isForwarded || request.headers["Host"]?.lowercased() == publicAddress.authority
    }

    /// Returns whether `request` has a loopback peer, a loopback `Host` and no proxy headers.
    static func isLocal(_ request: HTTPRequest) -> Bool {
        request.isFromLoopback && !request.isForwarded
            && localNames.contains(name(inHost: request.headers["Host"]?.lowercased() ?? ""))
    }

    /// Returns whether `request` comes from the owner's browser, not from a remote client through the owner's proxy.
    static func isOwnerBrowser(_ request: HTTPRequest) -> Bool { request.isFromOwner && isLocal(request) }

    /// Returns whether `request` has an extension origin, which web pages cannot forge, and the owner's socket. Always
    /// `false` behind a proxy, where a remote client could appear to have both.
    func isOwnerExtension(_ request: HTTPRequest) -> Bool {
        let origin = request.headers["Origin"]?.lowercased() ?? ""
        return publicAddress == nil && Self.isOwnerBrowser(request)
            && Self.extensionSchemes.contains(where: origin.hasPrefix)
    }

    /// Validates the name in `host` to prevent DNS rebinding, which cannot use numeric addresses or `.local` names. The
    /// port is ignored because an SSH tunnel changes it.
    private func isAllowed(host: String, onNetwork: Bool) -> Bool {
        let name = Self.name(inHost: host)
        if Self.localNames.contains(name) || name == publicAddress?.host { return true }
        let parts = name.split(separator: ".", omittingEmptySubsequences: false)
        let isNumeric = parts.count == 4 && parts.allSatisfy { UInt8($0) != nil }
        return onNetwork && (isNumeric || parts.count == 2 && parts.last == "local")
    }

    private static func name(inHost host: String) -> String {
        guard let colon = host.lastIndex(of: ":"), UInt16(host[colon...].dropFirst()) != nil else { return host }
        return String(host[..<colon])
    }

    /// Allows cross-site navigation but not cross-site fetches, posts or embedding. The API uses no cookies, so it also
    /// allows extension origins, which Firefox sometimes sends as `null`.
    private func hasAllowedOrigin(_ request: HTTPRequest, host: String) -> Bool {
        guard let origin = request.headers["Origin"]?.lowercased() else {
            let isCrossSite = ["cross-site", "same-site"].contains(request.headers["Sec-Fetch-Site"] ?? "")
            return !isCrossSite || request.isForAPI || request.headers["Sec-Fetch-Dest"] == "document"
        }
        if request.isForAPI, origin == "null" || Self.extensionSchemes.contains(where: origin.hasPrefix) { return true }
        return origin == "\(request.isSecure ? "https" : "http")://\(host)" || origin == publicAddress?.origin
    }
}
