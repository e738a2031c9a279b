/// The styles of one page, with one CSS class per distinct set of declarations.
///
/// A screen has hundreds of elements but few distinct styles. A browser parses a class once, but a `style` attribute
/// once per element.
struct StyleSheet {
    private var bytes: [UInt8] = []
    private var names: [UInt64: String] = [:]

    /// The rules, one per line. WebUI generates the values from numbers and keywords, never from user input.
    var css: String { String(decoding: bytes, as: UTF8.self) }

    /// Returns a class name that is a hash of `styles`. It is stable across pages, so a browser can cache its rule.
    mutating func className(for styles: [(name: String, value: String)]) -> String {
        var hash = FNV1a()
        for (name, value) in styles {
            hash.add(name)
            hash.add(value)
        }
        if let cachedName = names[hash.value] { return cachedName }
        let className = "_" + String(hash.value >> 16, radix: 36)
        names[hash.value] = className
        bytes += ".\(className){\(styles.map { "\($0.name):\($0.value)" }.joined(separator: ";"))}\n".utf8
        return className
    }
}
