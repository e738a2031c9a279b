extension String {
    /// The string with each terminal control character replaced by U+FFFD.
    var maskingControlCharacters: String { replacingControlCharacters { _ in "\u{FFFD}" } }

    /// The string with each terminal control character replaced by its JSON escape, such as `\u001b`.
    var escapingControlCharacters: String {
        replacingControlCharacters { "\\u" + ("000" + String($0.value, radix: 16)).suffix(4) }
    }

    /// The string with line breaks replaced by spaces, so that user-supplied text cannot forge a line of output.
    var singleLine: String {
        contains(where: \.isNewline) ? split(whereSeparator: \.isNewline).joined(separator: " ") : self
    }

    private func replacingControlCharacters(with replacement: (Unicode.Scalar) -> String) -> String {
        var result = ""
        for scalar in unicodeScalars {
            switch scalar.value {
            // Control characters except tab and line feed, Unicode line separators, and bidirectional overrides.
            case 0...8, 0x0B...0x1F, 0x7F...0x9F, 0x2028...0x202E, 0x2066...0x2069: result += replacement(scalar)
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result
    }
}
