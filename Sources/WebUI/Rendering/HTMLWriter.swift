/// Serializes elements to HTML. All text is escaped here.
package struct HTMLWriter {
    private var bytes: [UInt8] = []
    private(set) var styleSheet = StyleSheet()

    var html: String { String(decoding: bytes, as: UTF8.self) }

    /// Returns `text` escaped for use in element content or a double-quoted attribute.
    package static func escape(_ text: String) -> String {
        var writer = HTMLWriter()
        writer.write(text: text)
        return writer.html
    }

    @MainActor
    mutating func write(_ element: Element) {
        element.accessibility?.apply(to: element)
        write(markup: "<")
        write(markup: element.tag)
        if let key = element.key { write(attribute: "data-k", String(key)) }
        writeClasses(of: element)
        for (name, value) in element.attributes { write(attribute: name, value) }
        write(markup: ">")
        guard element.tag != "input" else { return }
        if let text = element.text { write(text: text) }
        for child in element.children { write(child) }
        write(markup: "</")
        write(markup: element.tag)
        write(markup: ">")
    }

    @MainActor
    private mutating func writeClasses(of element: Element) {
        var classes = element.classes
        if let limit = element.expansionWidth {
            classes += " w"
            if limit.isFinite { element.style("max-width", "min(100%,\(limit.px))") }
        }
        if let limit = element.expansionHeight {
            classes += element.scrolls ? " t s" : " t"
            if limit.isFinite { element.style("max-height", limit.px) }
        }
        if !element.styles.isEmpty { classes += " " + styleSheet.className(for: element.styles) }
        if !classes.isEmpty { write(attribute: "class", classes) }
    }

    private mutating func write(attribute name: String, _ value: String) {
        write(markup: " ")
        write(markup: name)
        write(markup: "=\"")
        write(text: value)
        write(markup: "\"")
    }

    private mutating func write(markup: String) {
        var markup = markup
        markup.withUTF8 { bytes += $0 }
    }

    /// Escapes bytes instead of `Character`s, because `<` followed by a combining mark does not compare equal to `<`.
    private mutating func write(text: String) {
        var text = text
        text.withUTF8 { text in
            if text.contains(where: Self.needsEscape) { write(escaping: text) } else { bytes += text }
        }
    }

    private static func needsEscape(_ byte: UInt8) -> Bool {
        byte == UInt8(ascii: "&") || byte == UInt8(ascii: "<") || byte == UInt8(ascii: ">")
            || byte == UInt8(ascii: "\"")
    }

    private mutating func write(escaping text: UnsafeBufferPointer<UInt8>) {
        for byte in text {
            switch byte {
            case UInt8(ascii: "&"): write(markup: "&amp;")
            case UInt8(ascii: "<"): write(markup: "&lt;")
            case UInt8(ascii: ">"): write(markup: "&gt;")
            case UInt8(ascii: "\""): write(markup: "&quot;")
            default: bytes.append(byte)
            }
        }
    }
}
