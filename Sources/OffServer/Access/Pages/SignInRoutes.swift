import Foundation
import OffDesktop

/// The routes that exchange a pairing code for a token, and the passcode for an unlock key.
@MainActor
struct SignInRoutes {
    private struct PairingRequest: Decodable {
        let code: String
        let name: String?

        private enum CodingKeys: String, CodingKey {
            case code = "code"
            case name = "name"
        }
    }

    /// The limit fits the longest return URL of a pause after two rounds of percent-encoding.
    private static let formLimit = Route.Body.memory(limit: 256 * 1024)

    static let trustProbePath = "/trusted"

    let access: AccessManager
    let policy: AdmissionPolicy
    let onStep: SetupStepHandler

    var pairing: [Route] {
        [
            .get(Self.trustProbePath) { request in
                if request.isSecure { onStep(.trust, request.phoneKind) }
                return .noContent
            },
            .get("/pair") { showPairing($0) },
            .post("/pair", body: Self.formLimit) { pairBrowser($0) },
            .post("/api/pair", body: .memory(limit: 4096)) { pairClient($0) },
        ]
    }

    var unlocking: [Route] {
        [.get("/unlock") { _ in .redirect(to: "/") }, .post("/unlock", body: Self.formLimit) { await unlock($0) }]
    }

    /// Renders the pairing form. Only submitting it redeems the code, so a link preview cannot consume it.
    private func showPairing(_ request: HTTPRequest) -> HTTPResponse {
        guard policy.needsPairing(request), !access.hasPaired(request) else { return .redirect(to: "/") }
        return SignInPage(for: request, policy: policy).pairing(secret: request.query["code"], next: "/")
    }

    private func pairBrowser(_ request: HTTPRequest) -> HTTPResponse {
        let form = request.form
        let next = Self.sanitizeRedirect(form["next"])
        do {
            let paired = try access.redeem(
                form["code"] ?? "", scopes: [.browser], name: form["name"] ?? "",
                isOwner: AdmissionPolicy.isOwnerBrowser(request))
            if request.isSecure { onStep(.pair, request.phoneKind) }
            let cookie = AccessCookie.device.header(paired.token, isEncrypted: policy.isEncrypted(request))
            return .redirect(to: next).setting("Set-Cookie", to: cookie)
        } catch {
            let page = SignInPage(for: request, policy: policy, error: error)
            return page.pairing(name: form["name"], next: next, status: error.status)
        }
    }

    private func pairClient(_ request: HTTPRequest) -> HTTPResponse {
        // This content type requires a CORS preflight, so a web page cannot exhaust the allowed attempts.
        guard request.headers["Content-Type"]?.lowercased().hasPrefix("application/json") == true,
            let pairing = try? JSONDecoder().decode(PairingRequest.self, from: request.body)
        else {
            return .error(
                400, code: "invalidRequest", message: #"Send {"code": "…", "name": "…"} as application/json."#)
        }
        do {
            let paired = try access.redeem(pairing.code, scopes: [.guard, .automation], name: pairing.name ?? "")
            return .json(["token": paired.token, "id": "\(paired.device.id)", "scope": paired.device.scope.rawValue])
        } catch {
            return .accessError(error)
        }
    }

    private func unlock(_ request: HTTPRequest) async -> HTTPResponse {
        let form = request.form
        let next = Self.sanitizeRedirect(form["next"])
        guard access.hasPasscode else { return .redirect(to: next) }
        do {
            let key = try await access.unlock(with: form["passcode"] ?? "")
            let cookie = AccessCookie.unlock.header(key, isEncrypted: policy.isEncrypted(request))
            return .redirect(to: next).setting("Set-Cookie", to: cookie)
        } catch {
            var page = SignInPage(for: request, policy: policy, error: error).unlocking(
                next: next, status: error.status)
            if case .tooManyAttempts(let seconds) = error { page.headers["Retry-After"] = String(seconds) }
            return page
        }
    }

    /// Returns `address` if it is a path on this server, and `/` otherwise. Browsers treat `//x` and `/\x` as other
    /// hosts.
    private static func sanitizeRedirect(_ address: String?) -> String {
        guard let address, address.utf8.allSatisfy({ (0x21...0x7E).contains($0) }),
            address.hasPrefix("/"), !address.hasPrefix("//"), !address.hasPrefix("/\\")
        else { return "/" }
        return address
    }
}

extension AccessError {
    fileprivate var status: Int {
        switch self {
        case .invalidCode, .wrongPasscode: 403
        case .tooManyAttempts: 429
        case .storage, .accessDamaged, .outOfMemory: 503
        default: 400
        }
    }
}

extension HTTPResponse {
    static func accessError(_ error: AccessError) -> HTTPResponse {
        .error(error.status, code: error.code, message: error.localizedDescription)
    }
}
