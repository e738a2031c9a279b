import Foundation

/// An error with a stable `code` for scripts, and a description that gives the cause and the remedy.
package protocol CodedError: LocalizedError {
    /// A string literal for each case, or the `code` of the error that the case wraps.
    var code: String { get }
}

extension TextError: CodedError {}
