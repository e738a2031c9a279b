import Foundation
import OffFoundation

/// The host and path of an HTTP or HTTPS URL, parsed as a browser parses them.
///
/// Letter case, port, user info, a trailing dot, the query and the fragment are ignored.
package struct WebAddress: Hashable, Sendable {
    package static let byteLimit = 32_768

    /// The host in lowercase ASCII.
    package let host: String
    /// The lowercase path segments, with `.` and `..` resolved.
    package let segments: [String]

    /// Parses `text`, in which the scheme is optional.
    package init?(_ text: String) {
        guard text.utf8.count <= Self.byteLimit, let rest = Self.droppingScheme(text.trimmed.lowercased().utf8) else {
            return nil
        }
        let isSlash = { (byte: UInt8) in byte == UInt8(ascii: "/") || byte == UInt8(ascii: "\\") }
        let parts = rest.prefix { $0 != UInt8(ascii: "?") && $0 != UInt8(ascii: "#") }.split(whereSeparator: isSlash)
        guard let host = parts.first.flatMap(Self.host(inAuthority:)) else { return nil }
        self.host = host
        segments = parts.dropFirst().reduce(into: []) { path, bytes in
            let rawSegment = String(decoding: bytes, as: UTF8.self)
            switch bytes.contains(UInt8(ascii: "%"))
                ? rawSegment.removingPercentEncoding?.lowercased() ?? rawSegment : rawSegment
            {
            case ".": break
            case "..": _ = path.popLast()
            case let segment: path.append(segment)
            }
        }
    }

    init(host: String, segments: [String]) {
        self.host = host
        self.segments = segments
    }

    /// Whether the host is `domain` or one of its subdomains.
    package func isWithin(_ domain: String) -> Bool {
        let prefixLength = host.utf8.count - domain.utf8.count
        guard prefixLength > 0 else { return host == domain }
        let suffix = host.utf8.dropFirst(prefixLength - 1)
        return suffix.first == UInt8(ascii: ".") && suffix.dropFirst().elementsEqual(domain.utf8)
    }

    /// The original page of a translation proxy URL. In `www-my--site-com.translate.goog`, `-` is a dot and `--` a
    /// hyphen.
    package var untranslated: WebAddress? {
        guard host.hasSuffix(Self.translationProxy) else { return nil }
        let parts = host.dropLast(Self.translationProxy.count).components(separatedBy: "--")
        return WebAddress(host: parts.map { $0.replacing("-", with: ".") }.joined(separator: "-"), segments: segments)
    }

    private static let translationProxy = ".translate.goog"

    private typealias Bytes = Substring.UTF8View

    private static func droppingScheme(_ text: String.UTF8View) -> Bytes? {
        for scheme in ["https:", "http:"] where text.starts(with: scheme.utf8) { return text.dropFirst(scheme.count) }
        return text[...]
    }

    private static func host(inAuthority authority: Bytes) -> String? {
        let hostAndPort =
            authority.split(separator: UInt8(ascii: "@"), omittingEmptySubsequences: false).last ?? authority
        if hostAndPort.first == UInt8(ascii: "["), let end = hostAndPort.firstIndex(of: UInt8(ascii: "]")) {
            return String(hostAndPort[...end])
        }
        var name = String(decoding: hostAndPort.prefix { $0 != UInt8(ascii: ":") }, as: UTF8.self)
        // A non-numeric port indicates another scheme, as in `about:blank` or `ftp://`.
        let port = hostAndPort.dropFirst(name.utf8.count)
        let hasNoPort = port.isEmpty || (port.count == 1 && name.contains("."))
        guard hasNoPort || UInt16(String(decoding: port.dropFirst(), as: UTF8.self)) != nil else { return nil }
        if !name.utf8.allSatisfy(isHostCharacter) {
            name = URLComponents(string: "http://\(name)")?.encodedHost?.lowercased() ?? ""
        }
        if name.hasSuffix(".") { name.removeLast() }
        let labels = name.utf8.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
        return name.utf8.count <= 253 && name.utf8.allSatisfy(isHostCharacter) && !labels.contains(where: \.isEmpty)
            ? name : nil
    }

    private static func isHostCharacter(_ byte: UInt8) -> Bool {
        switch Unicode.Scalar(byte) {
        case "a"..."z", "0"..."9", ".", "-", "_": true
        default: false
        }
    }
}
