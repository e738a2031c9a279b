/// Parses the fixed-width numbers in dates and times. A formatter is too slow for the 100,000 in a backup.
struct DigitReader {
    private var remaining: Substring.UTF8View

    init(_ text: String) { remaining = text[...].utf8 }

    var isAtEnd: Bool { remaining.isEmpty }

    mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard remaining.first == UInt8(ascii: character) else { return false }
        remaining = remaining.dropFirst()
        return true
    }

    mutating func readDigit() -> Int? {
        guard let byte = remaining.first, (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) else { return nil }
        remaining = remaining.dropFirst()
        return Int(byte - UInt8(ascii: "0"))
    }

    mutating func readNumber(width: Int) -> Int? {
        var value = 0
        for _ in 0..<width {
            guard let next = readDigit() else { return nil }
            value = value * 10 + next
        }
        return value
    }

    mutating func readDay() -> Day? {
        guard let year = readNumber(width: 4), skip("-"), let month = readNumber(width: 2), skip("-"),
            let day = readNumber(width: 2)
        else { return nil }
        return Day(year: year, month: month, day: day)
    }

    mutating func readClockTime() -> ClockTime? {
        guard let hour = readNumber(width: 2), hour < 24, skip(":"), let minute = readNumber(width: 2), minute < 60
        else { return nil }
        return ClockTime(hour: hour, minute: minute)
    }
}
