import Foundation
import OffDesktop
import WebUI

/// Renders the pairing and unlock pages. They are static forms, so an unauthenticated client allocates no view state on
/// the server.
struct SignInPage {
    private static let contentSecurityPolicy =
        "default-src 'none'; style-src 'self'; img-src 'self'; manifest-src 'self'; form-action 'self'; "
        + "frame-ancestors 'none'; base-uri 'none'"
    private static let deviceNames = [
        ("iPhone", "iPhone"), ("iPad", "iPad"), ("Android", "Android phone"), ("Firefox", "Firefox"),
        ("Chrome", "Chrome"), ("Safari", "Safari"),
    ]

    static let styleRoute = Route.get("/access.css") { _ in
        Assets.data("access.css").map { .data($0, type: "text/css; charset=utf-8") } ?? .notFound
    }

    private let error: AccessError?
    private let isUnencryptedRemote: Bool
    private let suggestedName: String
    private let pairingInstructions: String

    init(for request: HTTPRequest, policy: AdmissionPolicy, error: AccessError? = nil) {
        let agent = request.headers["User-Agent"] ?? ""
        let isLocal = AdmissionPolicy.isLocal(request)
        let device = Self.deviceNames.first { agent.contains($0.0) }?.1 ?? "Browser"
        self.error = error
        isUnencryptedRemote = !isLocal && !policy.isEncrypted(request)
        suggestedName = isLocal ? "\(device) on this computer" : device
        pairingInstructions =
            policy.isRemote || request.isSecure
            ? "In Off, open Settings, then Phone and devices, for a code. Or run <code>off devices pair</code>."
            : "Off opens by itself only for the account that runs it. To let this browser in, run "
                + "<code>off devices pair --local</code> from that account."
    }

    /// Returns the pairing page. If `secret` is not `nil`, it replaces the code input field.
    func pairing(secret: String? = nil, name: String? = nil, next: String, status: Int = 200) -> HTTPResponse {
        let introduction =
            secret == nil
            ? pairingInstructions
            : "It will be able to see and change everything in Off, until you remove it in Settings."
        let code =
            secret.map { #"<input type="hidden" name="code" value="\#(HTMLWriter.escape($0))">"# }
                ?? """
                <label>Pairing code
                <input class="code" name="code" inputmode="numeric" autocomplete="one-time-code" required autofocus></label>
                """
        let name = HTMLWriter.escape(name ?? suggestedName)
        let fields = """
            \(code)
            <label>Name of this device
            <input name="name" value="\(name)" maxlength="\(DeviceSnapshot.nameLimit)"></label>
            <button>Pair this device</button>
            """
        return renderPage(
            "Pair this device", introduction: introduction, action: "/pair", next: next, fields: fields, status: status)
    }

    func unlocking(next: String, status: Int) -> HTTPResponse {
        let fields = """
            <label>Passcode
            <input type="password" name="passcode" autocomplete="current-password" required autofocus></label>
            <button>Unlock</button>
            <p class="note">Forgotten it? Run <code>off passcode reset</code> on the computer. Nothing is lost.</p>
            """
        let introduction = "Enter your passcode to go on."
        return renderPage(
            "Off is locked", introduction: introduction, action: "/unlock", next: next, fields: fields, status: status)
    }

    private func renderPage(
        _ title: String, introduction: String, action: String, next: String, fields: String, status: Int
    )
        -> HTTPResponse
    {
        let alert = error.map { #"<p class="error" role="alert">\#(HTMLWriter.escape($0.localizedDescription))</p>"# }
        let html = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>\(title) · Off</title>
            <link rel="stylesheet" href="/access.css">
            <link rel="icon" href="/icon.svg">
            <link rel="apple-touch-icon" href="/icon-180.png">
            <link rel="manifest" href="/manifest.webmanifest">
            <main>
            <img src="/icon.svg" alt="Off" width="56" height="56">
            <h1>\(title)</h1>
            <p>\(introduction)</p>
            <form method="post" action="\(action)">
            \(alert ?? "")
            <input type="hidden" name="next" value="\(HTMLWriter.escape(next))">
            \(fields)
            </form>
            \(isUnencryptedRemote ? #"<p class="warning">\#(NetworkEndpoint.unencryptedWarning)</p>"# : "")
            </main>
            </html>
            """
        return .html(html, status: status).setting("Content-Security-Policy", to: Self.contentSecurityPolicy)
    }
}
