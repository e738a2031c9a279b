/// The byte limit that goes with every limit in characters. One character can have any number of combining marks.
package enum TextLimit {
    /// More than a family emoji or a flag takes in UTF-8.
    package static let bytesPerCharacter = 32

    /// False while a stored or exported record is decoded, because releases up to 2.0.0 counted only characters.
    @TaskLocal static var countsBytes = true

    /// Runs `operation` with limits that count only characters.
    package static func withoutByteLimit<Value>(_ operation: () throws -> Value) rethrows -> Value {
        try $countsBytes.withValue(false, operation: operation)
    }

    /// "120 characters (3840 bytes)"
    package static func describe(characterLimit: Int) -> String {
        "\(characterLimit) characters (\(characterLimit * bytesPerCharacter) bytes)"
    }
}

extension String {
    /// Whether this has at most `characterLimit` characters, and at most `TextLimit.bytesPerCharacter` times as many bytes.
    package func fits(characterLimit: Int) -> Bool {
        (utf8.count <= characterLimit * TextLimit.bytesPerCharacter || !TextLimit.countsBytes)
            && count <= characterLimit
    }

    /// The longest prefix that fits `characterLimit`. The byte limit can end it between two scalars of one character.
    package func truncated(toCharacterLimit characterLimit: Int) -> String {
        var remainingByteCount = characterLimit * TextLimit.bytesPerCharacter
        let scalars = prefix(characterLimit).unicodeScalars.prefix { scalar in
            remainingByteCount -= UTF8.width(scalar)
            return remainingByteCount >= 0
        }
        return String(Substring(scalars))
    }
}
