import Foundation
import OffFoundation

extension Option {
    static let encoding = Option(
        "encoding", "NAME", help: "The encoding of the text that is read, such as windows-1252; UTF-8 by default")
}

extension Invocation {
    /// The value of `--encoding`, or `nil` if it was not given.
    func getEncoding() throws(ArgumentError) -> TextEncoding? {
        try value(.encoding, expecting: "an encoding that 'iconv -l' lists", read: TextEncoding.init(name:))
    }

    /// Decodes `data` in the encoding that `--encoding` names.
    /// - Parameter source: The name of the input in an error message.
    func decodeText(_ data: Data, source: String) throws -> String {
        let encoding = try getEncoding()
        do {
            return try data.decodeText(from: encoding, source: source)
        } catch {
            throw Failure(code: error.code, message: error.descriptionWithOption)
        }
    }
}
