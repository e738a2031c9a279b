import OffFoundation

/// The constraints on the name of a paired device, which a `Watch` also stores.
package enum DeviceName {
    package static let characterLimit = 60

    /// Returns `input` with each run of whitespace and control characters replaced by one space, and none at its ends.
    package static func normalize(_ input: String) -> String {
        let words = input.unicodeScalars.split {
            $0.properties.generalCategory == .control || $0.properties.isWhitespace
        }
        return words.map(String.init).joined(separator: " ")
    }

    static func isValid(_ name: String) -> Bool {
        !name.isEmpty && normalize(name) == name && name.fits(characterLimit: characterLimit)
    }
}
