import Foundation
import OffFoundation

/// Validation of imported times. Each method returns milliseconds, or reports the row as skipped and returns `nil`.
extension ImportContext {
    /// The years 1990 to 2100, in seconds since 1970.
    private static let validTimeRange = 631_152_000.0..<4_102_444_800.0

    func validateTime(seconds: Double?, at location: @autoclosure () -> String) -> Int? {
        if let seconds, Self.validTimeRange.contains(seconds) { return Int((seconds * 1000).rounded()) }
        skipRow(location(), because: seconds == nil ? "it has no time" : "its time is not between 1990 and 2100")
        return nil
    }

    func parseTime(text: String?, at location: @autoclosure () -> String) -> Int? {
        guard let text, !text.isEmpty else { return validateTime(seconds: nil, at: location()) }
        if let date = Date(exported: text) { return validateTime(seconds: date.timeIntervalSince1970, at: location()) }
        let isAmbiguous = ParsedDate(text).isAmbiguous
        skipRow(
            location(),
            because: "\(text.quoted) is \(isAmbiguous ? "ambiguous" : "not a date and time"): write 2026-03-18 19:30:00"
        )
        return nil
    }

    func validateDuration(seconds: Double?, atMostDays days: Int = 1, at location: @autoclosure () -> String) -> Int? {
        if let seconds, seconds >= 0, seconds <= Double(days * 86_400) { return Int((seconds * 1000).rounded()) }
        skipRow(location(), because: "its length is missing, negative or more than \(days.counting("day"))")
        return nil
    }
}
