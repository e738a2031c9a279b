import Foundation
import OffFoundation

/// A time of day parsed from a format such as `18:52`, `9:05`, `6:52 pm`, `18.52`, `18h52` or `下午6:52`.
struct ParsedTime {
    private static let maximumLength = 64

    let clock: ClockTime
    let second: Int

    init?(_ text: String) {
        guard text.count <= Self.maximumLength else { return nil }
        let numbers = text.numbers
        let marker = text.filter(\.isLetter).lowercased()
        let is24Hour = ["", "h", "uhr", "kl", "u"].contains(marker)
        guard var hour = numbers.first, (is24Hour ? 2 : 1)...4 ~= numbers.count else { return nil }
        if !is24Hour {
            guard let isAfternoon = CalendarSymbols.isAfternoon(marker), hour <= 12 || isAfternoon else { return nil }
            if hour <= 12 { hour = hour % 12 + (isAfternoon ? 12 : 0) }
        }
        let minute = numbers.dropFirst().first ?? 0
        second = numbers.dropFirst(2).first ?? 0
        guard hour < 24, minute < 60, second <= 60 else { return nil }
        clock = ClockTime(hour: hour, minute: minute)
    }

    /// Splits `text` into a date and the following time, which is empty if there is none.
    static func split(_ text: String) -> (date: String, time: String) {
        guard let colon = text.firstIndex(of: ":") else { return (text, "") }
        let hour = text[..<colon].reversed().prefix(while: \.isWholeNumber).count
        let start = text.index(colon, offsetBy: -hour)
        let date = String(text[..<start]).trimmed
        return (date.hasSuffix("T") ? String(date.dropLast()) : date, String(text[start...]))
    }
}

extension Date {
    /// Parses a timestamp from an export. One without a zone is in UTC, as in all supported exports.
    init?(exported text: String) {
        if let date = Date(rfc3339: text) ?? Date(rfc3339: text + "Z") {
            self = date
            return
        }
        guard text.count <= 64 else { return nil }
        var (dateText, timeText) = ParsedTime.split(text.trimmed)
        var offset = 0
        if let sign = timeText.lastIndex(where: "+-".contains) {
            let digits = timeText[sign...].filter(\.isWholeNumber)
            guard let number = Int(digits), [2, 4].contains(digits.count) else { return nil }
            offset =
                (digits.count == 2 ? number * 60 : number / 100 * 60 + number % 100) * (timeText[sign] == "-" ? -1 : 1)
            timeText = String(timeText[..<sign]).trimmed
        }
        for zone in ["UTC", "GMT", "Z"] where timeText.uppercased().hasSuffix(zone) { timeText.removeLast(zone.count) }
        let fraction =
            timeText.trimmed.split(separator: ":").dropFirst(2).first.flatMap { Double("0" + $0.dropFirst(2)) } ?? 0
        let days = ParsedDate(dateText).days
        guard days.count == 1, let day = days.first, let time = ParsedTime(timeText) else { return nil }
        let minutes = day.number * ClockTime.minutesPerDay + time.clock.minutes - offset
        self.init(milliseconds: (minutes * 60 + time.second) * 1000 + Int(min(max(fraction, 0), 1) * 1000 + 1e-6))
    }
}
