import Foundation
import OffDesktop

/// Authorizes requests by path.
///
/// | Path | Requirement |
/// | --- | --- |
/// | pairing, icons | none |
/// | `/dns-query/…` | the secret in the path, which the route validates |
/// | pairing requests | an extension in the owner's browser |
/// | `/api/…` | the bearer token of an extension or automation |
/// | all others | a paired browser (or the owner's, if the server is local-only), and the passcode if one is set |
@MainActor
package final class AccessControl {
    private struct OpenStream {
        weak var stream: EventStream?
        let request: HTTPRequest
    }

    private let access: AccessManager
    private let policy: AdmissionPolicy
    private let publicRoutes: [Route]
    private let unlockRoutes: [Route]
    private var streams: [OpenStream] = []

    package init(access: AccessManager, policy: AdmissionPolicy, onStep: @escaping SetupStepHandler = { _, _ in }) {
        let signIn = SignInRoutes(access: access, policy: policy, onStep: onStep)
        self.access = access
        self.policy = policy
        publicRoutes = signIn.pairing + WebAppManifest.routes + [SignInPage.styleRoute]
        unlockRoutes = signIn.unlocking
    }

    /// Returns an error response, or `nil` if `request` is authorized. Does not write to storage.
    package func checkAccess(for request: HTTPRequest) -> HTTPResponse? {
        // The certificate download page sends this cross-origin probe. The response contains no data.
        if request.isSecure, request.path == SignInRoutes.trustProbePath { return nil }
        if let errorResponse = policy.checkAccess(for: request) { return errorResponse }
        access.load()
        if let loadError = access.failure { return .accessError(loadError) }
        if publicRoutes.contains(where: { $0.path == request.path }) { return nil }
        if request.isForDNS { return nil }
        return request.isForAPI ? checkAPIAccess(for: request) : checkPageAccess(for: request)
    }

    /// Returns the sign-in routes and `routes`, wrapped so that their event streams close when access is revoked.
    package func protectRoutes(_ routes: [Route]) -> [Route] {
        publicRoutes + unlockRoutes
            + routes.map { route in
                Route(route.method, route.path, body: route.body) { await self.handleRequest($0, by: route) }
            }
    }

    /// Applies access changes made by the CLI and closes expired streams. Call it about once a second.
    package func tick() {
        access.load()
        access.saveLastSeenTimes()
        closeUnauthorizedStreams()
    }

    private func handleRequest(_ request: HTTPRequest, by route: Route) async -> HTTPResponse {
        // Access may have been revoked while the body was being received.
        if route.body.limit > 0, let errorResponse = checkAccess(for: request) { return errorResponse }
        var response = await route.handler(request)
        if let stream = response.stream { streams.append(OpenStream(stream: stream, request: request)) }
        if request.isPageNavigation, !request.isForAPI, policy.needsPairing(request), let token = request[.device] {
            let cookie = AccessCookie.device.header(token, isEncrypted: policy.isEncrypted(request))
            response.headers.add("Set-Cookie", cookie)
        }
        if !request.isForAPI, !request.isForDNS { closeUnauthorizedStreams() }
        return response
    }

    private func closeUnauthorizedStreams() {
        streams.removeAll { open in
            guard let stream = open.stream else { return true }
            guard checkAccess(for: open.request) != nil else { return false }
            stream.close()
            return true
        }
    }

    private func checkAPIAccess(for request: HTTPRequest) -> HTTPResponse? {
        guard request.path != GuardAPI.pairingRequestPath else {
            let message = "Only an extension in the browser of the account that runs Off can pair without a code."
            return policy.isOwnerExtension(request) ? nil : .error(403, code: "needsCode", message: message)
        }
        let errorResponse: HTTPResponse
        if let token = request.bearerToken {
            if let device = access.device(withToken: token), device.scope != .browser { return nil }
            errorResponse = .error(
                401, code: "unknownToken", message: "This token is wrong or was revoked. Pair again.")
        } else {
            errorResponse = .error(
                401, code: "noToken", message: "Send a paired token as “Authorization: Bearer TOKEN”.")
        }
        return errorResponse.setting("WWW-Authenticate", to: "Bearer")
    }

    /// Authorizes a page request. The `Off-Access` header tells the installed web app which cached data to delete.
    private func checkPageAccess(for request: HTTPRequest) -> HTTPResponse? {
        if policy.needsPairing(request), !access.hasPaired(request) {
            let errorResponse =
                request.isPageNavigation
                ? SignInPage(for: request, policy: policy).pairing(next: request.target, status: 401)
                : .error(401, code: "notPaired", message: "Pair this browser first.")
            return errorResponse.setting("Off-Access", to: request[.device] == nil ? "unpaired" : "revoked")
        }
        if access.isUnlocked(by: request[.unlock]) || unlockRoutes.contains(where: { $0.path == request.path }) {
            return nil
        }
        let errorResponse =
            request.isPageNavigation
            ? SignInPage(for: request, policy: policy).unlocking(next: request.target, status: 401)
            : .error(401, code: "locked", message: "Enter the passcode first.")
        return errorResponse.setting("Off-Access", to: "locked")
    }
}
