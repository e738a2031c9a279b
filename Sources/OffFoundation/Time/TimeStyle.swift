import Foundation

/// The display format of times and dates. Storage, JSON and the CLI always use "19:00" and "2026-03-18".
package struct TimeStyle: Equatable, Sendable {
    package static let standard = TimeStyle(hasTwelveHours: false, putsMonthFirst: false)

    /// Task-local, because one server renders for browsers with different locales.
    #if os(iOS)
        @TaskLocal package static var current = TimeStyle(.current)
    #else
        @TaskLocal package static var current = TimeStyle.standard
    #endif

    package let hasTwelveHours: Bool
    package let putsMonthFirst: Bool
}

extension TimeStyle {
    package init(_ locale: Locale) {
        let pattern = DateFormatter.dateFormat(fromTemplate: "jMd", options: 0, locale: locale) ?? "dMH"
        // The components at odd offsets are quoted literals.
        let fields = pattern.split(separator: "'", omittingEmptySubsequences: false).enumerated()
            .filter { $0.offset.isMultiple(of: 2) }.flatMap(\.element)
        self.init(
            hasTwelveHours: fields.contains { $0 == "h" || $0 == "K" },
            putsMonthFirst: fields.first { $0 == "M" || $0 == "d" } == "M")
    }
}

extension ClockTime {
    /// The display text, such as "19:00" or "7:00 PM".
    package var name: String {
        TimeStyle.current.hasTwelveHours ? "\(twelveHourValue):\(minute.padded(to: 2))\u{A0}\(meridiem)" : description
    }

    /// The axis label, such as "19:00" or "7 PM".
    package var shortName: String {
        TimeStyle.current.hasTwelveHours && minute == 0 ? "\(twelveHourValue)\u{A0}\(meridiem)" : name
    }

    package var twelveHourValue: Int { (hour + 11) % 12 + 1 }
    package var meridiem: String { hour < 12 ? "AM" : "PM" }
}

extension Day {
    /// The day and abbreviated month, such as "18 Mar" or "Mar 18".
    package var shortName: String { formatDate(month.shortName) }
    /// The day and month, such as "18 March" or "March 18".
    package var dateName: String { formatDate(month.name) }
    /// The weekday and date, such as "Wednesday 18 March".
    package var longName: String { "\(weekday.name)\(comma) \(dateName)" }
    /// The date with its year, such as "18 March 2026".
    package var nameWithYear: String { "\(dateName)\(comma) \(month.year)" }

    /// Returns "today", "yesterday", "tomorrow", the weekday if within six days of `today`, or the date.
    package func name(relativeTo today: Day) -> String {
        switch self - today {
        case -1: "yesterday"
        case 0: "today"
        case 1: "tomorrow"
        case -6...6: weekday.name
        default: month.year == today.month.year ? dateName : nameWithYear
        }
    }

    /// Formats the week, such as "9–15 March". The year is included if it differs from that of `today`.
    package func weekName(relativeTo today: Day) -> String {
        let (first, last) = (monday, monday + 6)
        let year = last.month.year == today.month.year ? "" : "\(comma) \(last.month.year)"
        guard first.month == last.month else { return "\(first.dateName) – \(last.dateName)\(year)" }
        return formatDate(last.month.name, days: "\(first.dayOfMonth)–\(last.dayOfMonth)") + year
    }

    private var comma: String { TimeStyle.current.putsMonthFirst ? "," : "" }

    private func formatDate(_ month: String, days: String? = nil) -> String {
        let days = days ?? "\(dayOfMonth)"
        return TimeStyle.current.putsMonthFirst ? "\(month) \(days)" : "\(days) \(month)"
    }
}
