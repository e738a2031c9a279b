/// An ordered list of header fields with case-insensitive lookup.
package struct HTTPHeaders: Sendable, ExpressibleByDictionaryLiteral {
    package private(set) var fields: [(name: String, value: String)] = []

    package init(dictionaryLiteral fields: (String, String)...) {
        for (name, value) in fields { add(name, value) }
    }

    /// The field's values, joined by commas as HTTP defines. Setting replaces them all.
    package subscript(name: String) -> String? {
        get {
            let values = values(named: name)
            return values.isEmpty ? nil : values.joined(separator: ", ")
        }
        set {
            let key = name.lowercased()
            fields.removeAll { $0.name == key }
            if let newValue { add(name, newValue) }
        }
    }

    package func values(named name: String) -> [String] {
        let key = name.lowercased()
        return fields.filter { $0.name == key }.map(\.value)
    }

    /// Appends a field, keeping others with the same `name`. Replaces control characters to prevent header injection.
    package mutating func add(_ name: String, _ value: String) {
        let space = UInt8(ascii: " ")
        let safeName = name.lowercased().utf8.filter { $0 > space && $0 < 0x7F && $0 != UInt8(ascii: ":") }
        let safeValue = value.utf8.map { $0 < space || $0 == 0x7F ? space : $0 }
        fields.append((String(decoding: safeName, as: UTF8.self), String(decoding: safeValue, as: UTF8.self)))
    }
}
