import OffDesktop

/// The authentication cookies. They are `HttpOnly` and `SameSite=Lax`.
enum AccessCookie: String {
    /// A paired browser's token. It has the maximum lifetime that browsers allow, and each page load renews it.
    case device = "off-device"
    /// A session cookie that proves that the passcode was entered.
    case unlock = "off-unlock"

    /// Returns the `Set-Cookie` value. It uses `Lax` because cross-site links to the pause must carry the cookie.
    func header(_ value: String, isEncrypted: Bool) -> String {
        let lifetime = self == .device ? "; Max-Age=\(400 * 86_400)" : ""
        return "\(rawValue)=\(value); Path=/; HttpOnly; SameSite=Lax\(lifetime)\(isEncrypted ? "; Secure" : "")"
    }
}

extension HTTPRequest {
    /// The token in `Authorization: Bearer …`.
    package var bearerToken: String? {
        let components = (headers["Authorization"] ?? "").split(separator: " ")
        return components.count == 2 && components[0].lowercased() == "bearer" ? String(components[1]) : nil
    }

    /// Whether `path` starts with `/api/`. It compares bytes, as the router does, so that both always agree.
    var isForAPI: Bool { path.utf8.starts(with: "/api/".utf8) }
    var isForDNS: Bool { path.utf8.starts(with: DNSDevice.pathPrefix.utf8) }

    /// Whether this is a `GET` request that accepts HTML, as opposed to a fetch by a script.
    var isPageNavigation: Bool { method == "GET" && headers["Accept"]?.contains("text/html") == true }

    subscript(cookie: AccessCookie) -> String? { self.cookie(cookie.rawValue) }
}

extension AccessManager {
    /// Whether the request carries the cookie of a paired browser.
    func hasPaired(_ request: HTTPRequest) -> Bool {
        request[.device].flatMap { device(withToken: $0, isOwner: AdmissionPolicy.isOwnerBrowser(request)) }?.scope
            == .browser
    }
}
