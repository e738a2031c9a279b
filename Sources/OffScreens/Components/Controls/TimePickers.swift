import Foundation
import OffFoundation
import OffUI

// `ClockTime` and `Day` have no time zone, so their pickers use UTC, which has no daylight saving transitions.

struct ClockTimePicker: View {
    private let title: String
    @Binding private var time: ClockTime

    init(_ title: String, time: Binding<ClockTime>) {
        self.title = title
        _time = time
    }

    var body: some View {
        let date = Binding(
            get: { Date(milliseconds: time.minutes * 60_000) },
            set: { time = ClockTime(minute: $0.milliseconds / 60_000) })
        DatePicker(title, selection: date, displayedComponents: .hourAndMinute).environment(\.timeZone, .gmt)
    }
}

struct DayPicker: View {
    private static let millisecondsPerDay = 86_400_000

    private let title: String
    @Binding private var day: Day

    init(_ title: String, day: Binding<Day>) {
        self.title = title
        _day = day
    }

    var body: some View {
        let date = Binding(
            get: { Date(milliseconds: day.number * Self.millisecondsPerDay) },
            set: { day = Day(number: $0.milliseconds / Self.millisecondsPerDay) })
        DatePicker(title, selection: date, displayedComponents: .date).environment(\.timeZone, .gmt)
    }
}

/// Picks a time from menus. Unlike the system picker, it formats the time with `TimeStyle.current`.
struct TimeMenus: View {
    private let title: String
    @Binding private var time: ClockTime

    init(_ title: String, time: Binding<ClockTime>) {
        self.title = title
        _time = time
    }

    var body: some View {
        HStack(spacing: Theme.Space.extraSmall) {
            if TimeStyle.current.hasTwelveHours {
                menu(
                    "hour", Array(0..<12), selected: time.hour % 12, name: { "\(ClockTime(hour: $0).twelveHourValue)" }
                ) {
                    ClockTime(hour: time.hour / 12 * 12 + $0, minute: time.minute)
                }
            } else {
                menu("hour", Array(0..<24), selected: time.hour) { ClockTime(hour: $0, minute: time.minute) }
            }
            Text(":").accessibilityHidden(true)
            menu("minute", Array(stride(from: 0, to: 60, by: 5)), selected: time.minute) {
                ClockTime(hour: time.hour, minute: $0)
            }
            if TimeStyle.current.hasTwelveHours {
                menu("AM or PM", [0, 12], selected: time.hour / 12 * 12, name: { ClockTime(hour: $0).meridiem }) {
                    ClockTime(hour: $0 + time.hour % 12, minute: time.minute)
                }
            }
        }
        .pickerStyle(.menu)
        .labelsHidden()
    }

    private func menu(
        _ part: String, _ numbers: [Int], selected: Int,
        name: @escaping (Int) -> String = { $0 < 10 ? "0\($0)" : "\($0)" },
        makeTime: @escaping @MainActor (Int) -> ClockTime
    ) -> some View {
        Picker("\(title), \(part)", selection: Binding(get: { selected }, set: { time = makeTime($0) })) {
            ForEach(Set(numbers + [selected]).sorted(), id: \.self) { Text(name($0)).tag($0) }
        }
        .fixedSize()
    }
}
