import Foundation

/// Normalizes case, diacritics and width in any script, and replaces word separators with ASCII spaces.
///
/// FTS5's tokenizers remove diacritics only from Latin letters, and cannot segment scripts without spaces.
package struct SearchFolding {

    package init() {
    }
    /// Replacements for letters with a stroke or ligature that have no Unicode decomposition.
    private static let undecomposed = [
        "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "ς": "σ",
    ]

    private var cache: [Unicode.Scalar: String] = [:]

    /// Returns whether `scalar` is a letter, digit or emoji.
    package static func isSearchable(_ scalar: Unicode.Scalar) -> Bool {
        scalar.properties.isAlphabetic || scalar.properties.numericType != nil || isSymbol(scalar)
    }

    package mutating func fold(_ text: String) -> String {
        guard !text.utf8.allSatisfy({ $0 < 0x80 }) else { return text }
        var folded: [UInt8] = []
        // Normalizes in two steps, because on Linux NFKC does not compose half-width kana with their voicing marks.
        for scalar in text.decomposedStringWithCompatibilityMapping.precomposedStringWithCanonicalMapping.unicodeScalars
        {
            if scalar.isASCII {
                folded.append(UInt8(ascii: scalar))
            } else if let form = cache[scalar] {
                folded += form.utf8
            } else {
                let form = Self.foldScalar(of: scalar)
                cache[scalar] = form
                folded += form.utf8
            }
        }
        return String(decoding: folded, as: UTF8.self)
    }

    private static func isSymbol(_ scalar: Unicode.Scalar) -> Bool { scalar.properties.generalCategory == .otherSymbol }

    private static func foldScalar(of scalar: Unicode.Scalar) -> String {
        let category = scalar.properties.generalCategory
        guard category != .nonspacingMark else { return "" }
        guard isSearchable(scalar) || category == .modifierLetter else { return " " }
        guard !isStandaloneToken(scalar) else { return " \(scalar) " }
        let letters = scalar.properties.lowercaseMapping.decomposedStringWithCanonicalMapping.unicodeScalars
        let withoutDiacritics = String(letters.filter { $0.properties.generalCategory != .nonspacingMark })
        return undecomposed[withoutDiacritics] ?? withoutDiacritics
    }

    /// In scripts without spaces, each character is indexed as a token and a query is matched as a phrase.
    private static func isStandaloneToken(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        // The ranges are Thai and Lao, kana, and Hangul.
        case 0x0E00...0x0EFF, 0x3005...0x30FF, 0xAC00...0xD7A3: true
        default: scalar.properties.isIdeographic || isSymbol(scalar)
        }
    }
}
