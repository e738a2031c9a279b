import Foundation
import OffDesktop
import WebUI

/// The only routes served unencrypted on the network: the CA certificate and its installation instructions.
///
/// The fingerprint is displayed only on the computer, because an attacker who replaced the certificate could replace it
/// too.
@MainActor
struct TrustPages {
    private static let files = ["access.css": "text/css", "icon.svg": "image/svg+xml", "trust.js": "text/javascript"]

    let authority: CertificateAuthority
    let secureAddress: String
    let onStep: SetupStepHandler

    var routes: [Route] {
        [.get("/off.crt") { certificate(for: $0) }, .get("/") { renderPage(for: $0) }]
            + Self.files.map { name, type in
                .get("/\(name)") { _ in Assets.data(name).map { .data($0, type: type) } ?? .notFound }
            }
    }

    /// Redirects other page requests to the instructions. API clients receive status 403 with the TLS address instead
    /// of a redirect, so that they stop sending their token unencrypted.
    func checkAccess(for request: HTTPRequest) -> HTTPResponse? {
        if ["GET", "HEAD"].contains(request.method), routes.contains(where: { $0.path == request.path }) { return nil }
        if request.isPageNavigation { return .redirect(to: "/") }
        return .error(403, code: "notEncrypted", message: "Off answers other devices at \(secureAddress) only.")
    }

    private func certificate(for request: HTTPRequest) -> HTTPResponse {
        if request.method == "GET" { onStep(.download, request.phoneKind) }
        // Safari offers to install this media type. Android installs a CA certificate only from a downloaded file.
        guard request.phoneKind == .android else { return .data(authority.root, type: "application/x-x509-ca-cert") }
        return .download(authority.root, name: "off.crt", type: "application/octet-stream")
    }

    private func renderPage(for request: HTTPRequest) -> HTTPResponse {
        let steps = PhoneKind.allCases.map { kind in
            let items =
                (kind.instructions(for: .download) + kind.instructions(for: .trust) + ["Come back to this page."])
                .map { "<li>\(HTMLWriter.escape($0))</li>" }
            let state = kind == request.phoneKind ? " open" : ""
            return "<details\(state)><summary>On \(kind.name)</summary><ol>\(items.joined())</ol></details>"
        }
        let html = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>Trust Off on this phone · Off</title>
            <link rel="stylesheet" href="/access.css">
            <link rel="icon" href="/icon.svg">
            <script type="module" src="/trust.js"></script>
            <main>
            <img src="/icon.svg" alt="Off" width="56" height="56">
            <h1>Trust Off on this phone</h1>
            <p id="state" role="status">Off’s certificate keeps what you write from others on this network. \
            It is limited to private addresses and your computer’s name.</p>
            <section id="steps">
            <a class="button" href="/off.crt">Download the certificate</a>
            \(steps.joined(separator: "\n"))
            </section>
            <a id="onward" href="\(HTMLWriter.escape(secureAddress))">Open Off</a>
            </main>
            </html>
            """
        let policy =
            "default-src 'none'; style-src 'self'; img-src 'self'; script-src 'self'; connect-src \(secureAddress); "
            + "form-action 'none'; frame-ancestors 'none'; base-uri 'none'"
        return .html(html).setting("Content-Security-Policy", to: policy)
    }
}
