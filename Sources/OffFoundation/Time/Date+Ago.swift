import Foundation

extension Date {
    /// Formats the time before `now`, such as "just now" or "5 minutes ago".
    package func ago(seenAt now: Date) -> String {
        switch Int(now.timeIntervalSince(self)) / 60 {
        case ..<2: "just now"
        case let minutes where minutes < 60: "\(minutes.counting("minute")) ago"
        case let minutes where minutes < 48 * 60: "\((minutes / 60).counting("hour")) ago"
        case let minutes: "\((minutes / ClockTime.minutesPerDay).counting("day")) ago"
        }
    }
}
