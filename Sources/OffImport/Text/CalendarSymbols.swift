import Foundation
import OffFoundation

/// The month names, weekday names and AM/PM markers of every locale in Foundation.
struct CalendarSymbols: Sendable {
    private static let english = CalendarSymbols(locales: ["en_US", "en_GB"])
    /// The locales of the exporting apps. It is initialized lazily, so English files do not load it.
    private static let common = CalendarSymbols(
        locales: """
            af ar ar_IQ az be bg bn bs ca cs da de de_AT el es es_MX es_PE et eu fa fi fil fr fr_CA gl gu he hi hr hu hy \
            id is it ja ka kk kn ko lt lv mk ml mr ms nb nl pa pl pt pt_PT ro ru sk sl sq sr sr_Latn sv sw ta te th tr \
            uk ur uz vi zh zh_Hant
            """.split(separator: " ").map(String.init))
    private static let all = CalendarSymbols(locales: Locale.availableIdentifiers.filter { !$0.contains("_") })
    /// Chinese has more than two day periods. The value is `true` for PM.
    private static let dayPeriods = ["凌晨": false, "清晨": false, "早上": false, "中午": true, "傍晚": true, "晚上": true]

    /// Maps each name to its month numbers and the locales in which each applies.
    private var months: [String: [Int: Set<String>]] = [:]
    private var weekdays: [String: Set<Weekday>] = [:]
    private var isAfternoon: [String: Set<Bool>] = [:]

    /// Returns the months that `word` can mean, with their locales: "listopad" is October in Croatian and November in
    /// Polish. English names have no locales, because many languages share them.
    static func months(named word: String) -> [Int: Set<String>] {
        let key = makeKey(word)
        return english.months[key]?.mapValues { _ in [] } ?? common.months[key] ?? all.months[key] ?? [:]
    }

    static func weekdays(named word: String) -> Set<Weekday> {
        let key = makeKey(word)
        return key.isEmpty ? [] : english.weekdays[key] ?? common.weekdays[key] ?? all.weekdays[key] ?? []
    }

    /// Returns `nil` if `marker` is unknown, or means AM in one locale and PM in another.
    static func isAfternoon(_ marker: String) -> Bool? {
        let key = makeKey(marker)
        if let period = dayPeriods[key] { return period }
        let meanings = english.isAfternoon[key] ?? common.isAfternoon[key] ?? all.isAfternoon[key]
        return meanings?.count == 1 ? meanings?.first : nil
    }

    private init(locales: [String]) {
        let sundayFirst = [Weekday.sun] + Weekday.allCases.dropLast()
        for identifier in locales {
            var calendar = Calendar(identifier: .gregorian)
            calendar.locale = Locale(identifier: identifier)
            let monthNames = [
                calendar.monthSymbols, calendar.shortMonthSymbols, calendar.standaloneMonthSymbols,
                calendar.shortStandaloneMonthSymbols,
            ]
            for (number, name) in monthNames.flatMap({ zip(1...12, $0) }) where !name.contains(where: \.isNumber) {
                months[Self.makeKey(name), default: [:]][number, default: []].insert(identifier)
            }
            for (day, name) in [calendar.weekdaySymbols, calendar.shortWeekdaySymbols].flatMap({ zip(sundayFirst, $0) })
            {
                weekdays[Self.makeKey(name), default: []].insert(day)
            }
            isAfternoon[Self.makeKey(calendar.amSymbol), default: []].insert(false)
            isAfternoon[Self.makeKey(calendar.pmSymbol), default: []].insert(true)
        }
    }

    private static func makeKey(_ word: String) -> String { word.lowercased().filter(\.isLetter) }
}
