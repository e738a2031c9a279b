import Foundation

extension JSONEncoder {
    /// Returns an encoder with sorted keys, for deterministic output, and RFC 3339 dates.
    package static func off(pretty: Bool = false) -> JSONEncoder {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        if pretty { encoder.outputFormatting.insert(.prettyPrinted) }
        encoder.dateEncodingStrategy = .custom { date, encoder in
            var container = encoder.singleValueContainer()
            try container.encode(date.rfc3339())
        }
        return encoder
    }
}

extension JSONEncoder {
    /// Like `off()`, but records also write the fields that only merging needs.
    package static func makeExportEncoder() -> JSONEncoder {
        let encoder = off()
        if let key = CodingUserInfoKey.export { encoder.userInfo[key] = true }
        return encoder
    }
}

extension Encoder {
    package var isWritingExport: Bool { CodingUserInfoKey.export.flatMap { userInfo[$0] } != nil }
}

extension CodingUserInfoKey {
    fileprivate static let export = CodingUserInfoKey(rawValue: "export")
}

extension JSONDecoder {
    /// Returns a decoder for the format of `JSONEncoder.off`.
    package static func off() -> JSONDecoder {
        let decoder = JSONDecoder()
        decoder.dateDecodingStrategy = .custom { decoder in
            let text = try decoder.singleValueContainer().decode(String.self)
            guard let date = Date(rfc3339: text) else {
                throw decoder.makeError("\(text.quoted) is not an instant such as 2026-03-02T08:10:00Z")
            }
            return date
        }
        return decoder
    }
}

extension Decoder {
    /// Returns a `dataCorrupted` error at `codingPath`, for well-formed JSON that fails validation.
    package func makeError(_ reason: String) -> DecodingError {
        .dataCorrupted(.init(codingPath: codingPath, debugDescription: reason))
    }

    /// Runs `validate`, and rethrows its error as a `DecodingError` at `codingPath`.
    package func validating<Value>(_ validate: () throws -> Value) throws -> Value {
        do { return try TextLimit.withoutByteLimit(validate) } catch {
            throw makeError(error.localizedDescription)
        }
    }
}

extension KeyedDecodingContainer {
    /// Unlike `decodeIfPresent`, reports a fractional number with its coding path instead of as malformed JSON.
    package func decodeIntegerIfPresent(forKey key: Key) throws -> Int? {
        guard let number = try decodeIfPresent(Double.self, forKey: key) else { return nil }
        guard let integer = Int(exactly: number) else {
            throw DecodingError.dataCorruptedError(forKey: key, in: self, debugDescription: "it must be a whole number")
        }
        return integer
    }
}

extension DecodingError {
    /// The key path of the error, such as `checkIns[3].ratings`, and a user-readable reason.
    package var explanation: (keyPath: String, reason: String) {
        switch self {
        case .keyNotFound(let key, let context): (Self.formatKeyPath(context), "\(key.stringValue.quoted) is missing")
        case .valueNotFound(_, let context): (Self.formatKeyPath(context), "it must not be null")
        case .typeMismatch(let type, let context):
            (Self.formatKeyPath(context), "it must be \(Self.describeType(of: type))")
        case .dataCorrupted(let context): (Self.formatKeyPath(context), Self.describeFailure(context))
        @unknown default: ("", "it cannot be read")
        }
    }

    private static func formatKeyPath(_ context: Context) -> String {
        let path = context.codingPath.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }
        return String(path.joined().drop { $0 == "." })
    }

    private static func describeFailure(_ context: Context) -> String {
        let detail = (context.underlyingError as NSError?)?.userInfo[NSDebugDescriptionErrorKey] as? String
        let text = detail ?? context.debugDescription
        // Replaces the standard library's message for an unknown enum case, which names a Swift type.
        if let value = text.range(of: "from invalid String value ") {
            return "\(String(text[value.upperBound...]).quoted) is not a value that Off knows"
        }
        return text.hasSuffix(".") ? String(text.dropLast()) : text
    }

    private static func describeType(of type: Any.Type) -> String {
        switch type {
        case is String.Type: "text"
        case is Bool.Type: "true or false"
        case is Int.Type: "a whole number"
        case is Double.Type: "a number"
        default: "\(type)".hasPrefix("Array") ? "a list" : "an object"
        }
    }
}
