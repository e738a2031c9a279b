import Foundation
import OffFoundation

/// The layout of a localized timestamp, such as `Jun 1, 2026, 6:04:00 PM CEST`, `1.6.2026 klo 18.04.00 UTC+2` or `2026.
/// 6. 1. 오후 6시 4분 0초 KST`. It depends only on the text between the numbers, so a long history has a few dozen layouts.
struct TimestampLayout {
    private static let hourSuffixes: Set = [":", "：", "h", "시", "時", "时", "นาฬิกา"]
    private static let minuteSuffixes: Set = [":", "：", "min", "분", "分", "นาที"]
    /// Words adjacent to a time that do not affect its value.
    private static let ignoredWords: Set = [
        "a", "à", "às", "at", "h", "hod", "kl", "klo", "las", "ngày", "o", "om", "s", "u", "uhr", "um", "uur", "г", "р",
        "ч", "초", "秒", "分", "분", "น", "วินาที", "غرينتش", "гринуич",
    ]

    /// The text before each number, and after the last.
    private let separators: [String]
    private let time: Range<Int>
    private var offset: (numbers: Range<Int>, sign: Int)?
    private var isAfternoon: Bool?
    /// The indices of the numbers that form the date.
    let date: Range<Int>
    private(set) var zoneName: String?

    /// Returns `nil` if the separators do not describe a date with a time.
    init?(separators rawSeparators: [String]) {
        let separators = rawSeparators.map {
            String($0.unicodeScalars.filter { $0.properties.generalCategory != .format })
        }
        self.separators = separators
        let count = separators.count - 1
        let sign = (1..<count).first { index in
            let separator = separators[index]
            return separator.hasSuffix("+") || separator.hasSuffix("−")
                || (separator.hasSuffix("-")
                    && (index >= 5 || separator.hasSuffix("GMT-") || separator.hasSuffix("UTC-")))
        }
        let shift = sign.map { $0..<($0 + ($0 + 1 < count && [":", "."].contains(separators[$0 + 1]) ? 2 : 1)) }
        offset = shift.map { ($0, separators[$0.lowerBound].hasSuffix("+") ? 1 : -1) }

        let dateTimeIndices = (0..<count).filter { shift?.contains($0) != true }
        guard (4...6).contains(dateTimeIndices.count) else { return nil }
        if let hour = dateTimeIndices.dropLast().first(where: { Self.hourSuffixes.contains(separators[$0 + 1].trimmed) }
        ) {
            let hasSeconds =
                dateTimeIndices.contains(hour + 2) && Self.minuteSuffixes.contains(separators[hour + 2].trimmed)
            time = hour..<(hour + (hasSeconds ? 3 : 2))
        } else {
            // A dotted time such as 18.04.00 follows the date, which has two numbers if the month is a word.
            let hasMonthName =
                dateTimeIndices.count < 6 && separators[0...1].contains { $0.contains(where: \.isLetter) }
            let remaining = dateTimeIndices.dropFirst(hasMonthName ? 2 : 3)
            guard remaining.count >= 2, let hour = remaining.first, separators[hour + 1] == "." else { return nil }
            time = hour..<(hour + remaining.count)
        }
        let remaining = dateTimeIndices.filter { [time] in !time.contains($0) }
        guard let first = remaining.first, remaining.last == first + remaining.count - 1,
            (2...3).contains(remaining.count)
        else {
            return nil
        }
        date = first..<(first + remaining.count)
        guard parseZoneAndPeriod() else { return nil }
    }

    var hasOffset: Bool { offset != nil }

    /// Returns only the date part, with ASCII digits.
    func formatDate(_ numbers: [Int]) -> String {
        date.map { ($0 == 0 || $0 > date.lowerBound ? separators[$0] : "") + String(numbers[$0]) }.joined()
    }

    /// Returns the seconds since midnight, in UTC if the text has an offset and otherwise in local time.
    func computeSeconds(_ numbers: [Int]) -> Int? {
        var hour = numbers[time.lowerBound]
        let (minute, second) = (numbers[time.lowerBound + 1], time.count > 2 ? numbers[time.lowerBound + 2] : 0)
        if let isAfternoon, hour <= 12 { hour = hour % 12 + (isAfternoon ? 12 : 0) }
        guard hour < 24, minute < 60, second <= 60 else { return nil }
        var shift = 0
        if let (offsetIndices, sign) = offset {
            let first = numbers[offsetIndices.lowerBound]
            let minutes =
                first >= 100
                ? first / 100 * 60 + first % 100
                : first * 60 + (offsetIndices.count > 1 ? numbers[offsetIndices.upperBound - 1] : 0)
            guard minutes <= 18 * 60 else { return nil }
            shift = sign * minutes
        }
        return (hour * 60 + minute - shift) * 60 + second
    }

    /// Parses the zone name and the AM/PM marker. Returns `false` if an unrecognized word follows the time.
    private mutating func parseZoneAndPeriod() -> Bool {
        func splitWords(in separator: String) -> [String] {
            separator.split { $0.isWhitespace || "日,()".contains($0) }.map { $0.filter(\.isLetter) }.filter {
                !$0.isEmpty
            }
        }
        // A marker such as "p. m." is joined into one word.
        var wordsAfter = splitWords(in: separators[time.upperBound].replacing(/\.\s(?=\w\.)/, with: "."))
        var wordsBefore = splitWords(in: separators[time.lowerBound])
        zoneName = (wordsAfter + wordsBefore.filter { $0 == $0.uppercased() }).first {
            !ZoneNames.findDefinitions(of: $0).isEmpty
        }
        wordsAfter.removeAll { $0 == zoneName || Self.ignoredWords.contains($0.lowercased()) }
        wordsBefore.removeAll { $0 == zoneName || Self.ignoredWords.contains($0.lowercased()) }
        for word in wordsAfter {
            if isAfternoon == nil, let isPM = CalendarSymbols.isAfternoon(word) {
                isAfternoon = isPM
            } else if zoneName == nil, word.count >= 3, word.allSatisfy(\.isUppercase) {
                zoneName = word
            } else {
                return false
            }
        }
        isAfternoon = isAfternoon ?? wordsBefore.last.flatMap(CalendarSymbols.isAfternoon)
        return true
    }
}
