import Foundation
import OffFoundation
import OffTransfer

/// A date string from an app or a spreadsheet, with every day that it could mean.
struct ParsedDate {
    private struct Interpretation {
        let day: Day
        /// The conventions under which this interpretation applies: a day-month order or a set of locales.
        var conventions: Set<String> = []
    }

    private static let maximumLength = 64
    /// The spreadsheet serial numbers, counted in days from 30 December 1899, of the years 1990 to 2099.
    private static let serialNumbers = 32_874...73_050

    let text: String
    private var candidates: [Interpretation] = []

    /// - Parameter year: The year to use if `text` has none, as in "16 de octubre".
    init(_ text: String, year: Int? = nil) {
        self.text = text
        if let day = Day(text) {
            candidates = [Interpretation(day: day)]
        } else if text.count <= Self.maximumLength {
            candidates = Self.parseCandidates(of: ParsedTime.split(text).date, year: year)
        }
    }

    var isAmbiguous: Bool { days.count > 1 }
    var days: [Day] { candidates.map(\.day).uniqued }

    /// Removes the candidates that fail `predicate`, unless none would remain.
    mutating func narrow(to predicate: (Day) -> Bool) {
        let matching = candidates.filter { predicate($0.day) }
        if !matching.isEmpty { candidates = matching }
    }

    /// Returns the day of each date in `column`, or `nil` for an invalid date. One 30/05 determines how 04/05 is
    /// parsed.
    /// - Parameter selectedDays: The days that the user selected for ambiguous dates.
    static func resolveDays(in column: [(row: Int, date: ParsedDate)], selectedDays: Set<Day>) throws(ImportError)
        -> [Day?]
    {
        let observedConventions = column.map { Set($0.date.candidates.flatMap(\.conventions)) }.filter { !$0.isEmpty }
        var conventions = observedConventions.dropFirst().reduce(observedConventions.first ?? []) {
            $0.intersection($1)
        }
        var days: [Day?] = []
        for (row, date) in column {
            var matching = date.candidates
            if date.isAmbiguous { matching.removeAll { $0.conventions.isDisjoint(with: conventions) } }
            if date.isAmbiguous, matching.count != 1 {
                guard let selected = date.candidates.first(where: { selectedDays.contains($0.day) }) else {
                    throw .ambiguousDate(location: "row \(row)", text: date.text, candidates: date.days)
                }
                (matching, conventions) = ([selected], selected.conventions)
            }
            days.append(matching.first?.day)
        }
        return days
    }

    private static func parseCandidates(of text: String, year givenYear: Int?) -> [Interpretation] {
        var numbers = text.numbers
        if numbers.count == 1, !text.contains(where: \.isLetter), let number = numbers.first {
            if serialNumbers.contains(number) { return [Interpretation(day: Day(number: number - 25_569))] }
            numbers = [number / 10_000, number / 100 % 100, number % 100]
            guard numbers[0] > 999 else { return [] }
        }
        func makeInterpretation(_ year: Int, _ month: Int, _ day: Int, _ conventions: Set<String> = [])
            -> [Interpretation]
        {
            // The Thai Buddhist calendar is 543 years ahead of the Gregorian calendar.
            let year = year < 100 ? 2000 + year : (2500..<2700).contains(year) ? year - 543 : year
            return Day(year: year, month: month, day: day).map { [Interpretation(day: $0, conventions: conventions)] }
                ?? []
        }

        var months = numbers.count > 2 ? [:] : findNamedMonths(in: text)
        if let index = findMonthIndex(in: text), numbers.indices.contains(index) {
            months = [numbers.remove(at: index): []]
        }
        if !months.isEmpty {
            numbers += numbers.count == 1 ? givenYear.map { [$0] } ?? [] : []
            guard numbers.count == 2 else { return [] }
            if numbers[0] > 31 { numbers.reverse() }
            return months.sorted { $0.key < $1.key }.flatMap {
                makeInterpretation(numbers[1], $0.key, numbers[0], $0.value)
            }
        }
        if numbers.count == 2, let givenYear { numbers.append(givenYear) }
        guard numbers.count == 3 else { return [] }
        if numbers[0] > 31 { return makeInterpretation(numbers[0], numbers[1], numbers[2]) }
        let dayFirst = makeInterpretation(numbers[2], numbers[1], numbers[0], ["day first"])
        // Dates with dots are always day-first.
        return text.contains(".")
            ? dayFirst : dayFirst + makeInterpretation(numbers[2], numbers[0], numbers[1], ["month first"])
    }

    /// Uses the longest word that is a month name, because short words such as "de" are month names in some locales.
    private static func findNamedMonths(in text: String) -> [Int: Set<String>] {
        // Thai month names contain dots, and Hebrew attaches a preposition to the name.
        let words = (text.split { !$0.isLetter } + text.split { !$0.isLetter && $0 != "." }.filter { $0.count > 1 })
            .map { String($0.first == "ב" ? $0.dropFirst() : $0) }
        return words.sorted { $0.count > $1.count }.lazy.map(CalendarSymbols.months).first { !$0.isEmpty } ?? [:]
    }

    /// Returns the index of the month number in languages that mark it, as in 6月, 6월 and tháng 6.
    private static func findMonthIndex(in text: String) -> Int? {
        if let markerIndex = text.firstIndex(where: "月월".contains) {
            return String(text[..<markerIndex]).numbers.count - 1
        }
        let lowercaseText = text.lowercased()
        return (lowercaseText.firstRange(of: "thg") ?? lowercaseText.firstRange(of: "tháng")).map {
            String(lowercaseText[..<$0.lowerBound]).numbers.count
        }
    }
}

extension String {
    /// The values of the digit runs in any script. A run of more than nine digits yields `Int.max`.
    var numbers: [Int] {
        split { !$0.isWholeNumber || $0.wholeNumberValue ?? 10 > 9 }.map { digits in
            digits.count > 9 ? .max : digits.reduce(0) { $0 * 10 + ($1.wholeNumberValue ?? 0) }
        }
    }
}
