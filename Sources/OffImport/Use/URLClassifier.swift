import OffRules

/// Classifies a URL as an app by the gate's rules, which exclude sign-in pages, outbound links and YouTube Music.
/// Results are cached per origin, because the rules are too slow to evaluate for every visit.
final class URLClassifier {
    private struct Classification {
        let app: AppOrSite?
        /// The paths for which the result may differ, each as a prefix and a segment count.
        var exceptions: [(prefix: String, depth: Int)] = []
    }

    private static let maximumCacheSize = 100_000

    private let targets: TargetIndex
    private var cache: [String: Classification] = [:]

    init(plan: Rule) { targets = TargetIndex([plan]) }

    func app(at address: String) -> AppOrSite? {
        var address = address
        guard let outline = address.withUTF8(URLOutline.init) else { return nil }
        let classification = cache[outline.origin] ?? classifyOrigin(for: outline.origin)
        guard !classification.exceptions.isEmpty else { return classification.app }
        let first = outline.firstSegment.lowercased()
        let mayDiffer = classification.exceptions.contains { outline.depth >= $0.depth && first.hasPrefix($0.prefix) }
        return mayDiffer ? evaluateURL(about: address) : classification.app
    }

    /// Returns the plan's target for `text` if the plan covers it, and otherwise its catalogue app.
    private func evaluateURL(about text: String) -> AppOrSite? {
        guard let address = WebAddress(text) else { return nil }
        if let target = targets.target(of: address) { return target.app }
        return SocialApp(host: address.host).flatMap { $0.entry.isExempt(address) ? nil : .app($0) }
    }

    private func classifyOrigin(for origin: String) -> Classification {
        var classification = Classification(app: evaluateURL(about: origin))
        if let address = WebAddress(origin), let entry = SocialApp(host: address.host)?.entry {
            for pattern in entry.exempt where pattern.hosts(among: entry.allDomains).contains(where: address.isWithin) {
                guard let segments = pattern.segments, let first = segments.first else { continue }
                classification.exceptions.append((first.filter { $0 != "*" }, segments.count))
            }
        }
        for site in targets.sites where !site.path.isEmpty {
            guard let address = WebAddress(origin), site.domains.contains(where: address.isWithin) else { continue }
            classification.exceptions.append(("", site.path.count))
        }
        if cache.count >= Self.maximumCacheSize { cache.removeAll() }
        cache[origin] = classification
        return classification
    }
}

/// The parts of a URL that one pass over its bytes extracts.
private struct URLOutline {
    /// The scheme and host.
    private(set) var origin = ""
    private(set) var firstSegment = ""
    /// The number of segments in the path.
    private(set) var depth = 0

    /// Returns `nil` unless the scheme is `http` or `https`.
    init?(_ bytes: UnsafeBufferPointer<UInt8>) {
        func text(_ range: Range<Int>) -> String {
            String(decoding: UnsafeBufferPointer(rebasing: bytes[range]), as: UTF8.self)
        }
        let prefix = text(0..<min(8, bytes.count)).lowercased()
        guard prefix == "https://" || prefix.hasPrefix("http://") else { return nil }
        var start = prefix == "https://" ? 8 : 7
        var index = start
        while index <= bytes.count {
            let isEnd = index == bytes.count || bytes[index] == UInt8(ascii: "?") || bytes[index] == UInt8(ascii: "#")
            if isEnd || bytes[index] == UInt8(ascii: "/") {
                if origin.isEmpty {
                    origin = text(0..<index)
                } else if start < index {
                    if depth == 0 { firstSegment = text(start..<index) }
                    depth += 1
                }
                start = index + 1
            }
            if isEnd { return }
            index += 1
        }
    }
}
