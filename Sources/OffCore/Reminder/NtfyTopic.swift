import Foundation
import OffFoundation

/// A topic on an ntfy server, encoded as its URL: `https://ntfy.sh/off-k3x9…`.
package struct NtfyTopic: Hashable, TextCodable, Sendable {
    package static let expectedText = "the address of a topic, such as https://ntfy.sh/my-topic"

    /// The server's base URL, with a trailing slash.
    package let server: URL
    package let name: String

    package init?(_ text: String) {
        guard text.utf8.count <= 500, let url = URL(service: text), url.user() == nil, url.query() == nil,
            url.fragment() == nil
        else { return nil }
        name = url.lastPathComponent
        server = url.deletingLastPathComponent()
        let hasValidCharacters = name.allSatisfy {
            $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_")
        }
        guard hasValidCharacters, (1...64).contains(name.count) else { return nil }
    }

    package var description: String { server.absoluteString + name }

    /// Returns a URL with a random topic name, because anyone who knows the name of a public topic can read it.
    package static func suggestion() -> String {
        "https://ntfy.sh/off-" + String((0..<16).compactMap { _ in "abcdefghjkmnpqrstuvwxyz23456789".randomElement() })
    }
}
