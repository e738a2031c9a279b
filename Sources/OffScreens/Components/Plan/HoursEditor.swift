import OffFoundation
import OffRules
import OffUI

/// Edits the hours, daily limits and weekdays of `rule`.
struct HoursEditor: View {
    private static let minuteChoices = Array(stride(from: 5, through: 120, by: 5)) + [150, 180, 240, 300, 360]
    private static let openChoices = Array(1...20) + [25, 30, 40, 50]
    private static let defaultWindow = TimeWindow(start: ClockTime(hour: 12), end: ClockTime(hour: 13))
    /// At this width, the three day presets fill one row and the seven weekdays fill another.
    private static let rowWidth: CGFloat = 346

    @Binding var rule: Rule

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.large) {
            boundaryKindPicker
            boundaryTimeFields
            if rule.boundary != .never {
                Columns(minimum: 110) {
                    LimitPicker("Minutes a day", value: $rule.dailyMinutes, choices: Self.minuteChoices)
                    LimitPicker("Opens a day", value: $rule.dailyOpens, choices: Self.openChoices)
                }
            }
            weekdayPicker.frame(maxWidth: Self.rowWidth)
        }
    }
}

extension HoursEditor {
    private var boundaryKindPicker: some View {
        Columns(minimum: 200, spacing: Theme.Space.extraSmall) {
            kind("Closed all day", .never)
            kind("Open only at set times", .windows)
            kind("Closed only at set times", .closed)
            kind("Open from a set time on", .after)
            kind("Open all day, up to a limit", .anytime)
        }
    }

    private func kind(_ title: String, _ kind: TimeBoundary.Kind) -> some View {
        Choice(title, isSelected: rule.boundary.kind == kind) { rule.choose(kind) }
    }

    private var weekdayPicker: some View {
        Field("On these days", hint: "On other days this rule closes nothing.") {
            Columns(minimum: 90, spacing: Theme.Space.extraSmall) {
                days("Every day", Weekday.everyDay)
                days("Weekdays", Weekday.mondayToFriday)
                days("Weekends", [.sat, .sun])
            }
            Columns(minimum: 40, spacing: Theme.Space.extraSmall) {
                ForEach(Weekday.allCases, id: \.self) { day in
                    Choice(isSelected: rule.days.contains(day), action: { rule.days.formSymmetricDifference([day]) }) {
                        Text(day.shortName).font(.system(.caption, weight: .semibold))
                    }
                    .accessibilityLabel(day.name)
                }
            }
        }
    }

    private func days(_ title: String, _ days: Set<Weekday>) -> some View {
        Choice(title, isSelected: rule.days == days) { rule.days = days }
    }

    @ViewBuilder private var boundaryTimeFields: some View {
        switch rule.boundary {
        case .after(let time):
            Field("Open from", hint: "It stays open until your day ends.") {
                TimeMenus("Open from", time: Binding(get: { time }, set: { rule.boundary = .after($0) }))
            }
        case .windows(let timeWindows):
            windowEditor("Open from", Binding(get: { timeWindows }, set: { rule.boundary = .windows($0) }))
        case .closed(let timeWindows):
            windowEditor("Closed from", Binding(get: { timeWindows }, set: { rule.boundary = .closed($0) }))
        case .anytime, .never: EmptyView()
        }
    }

    private func time(_ title: String, number titleSuffix: String, _ time: Binding<ClockTime>) -> some View {
        HStack(spacing: Theme.Space.small) {
            Text(title).font(.label).fullWidth().accessibilityHidden(true)
            TimeMenus(title + titleSuffix, time: time)
        }
        .frame(maxWidth: Self.rowWidth)
    }

    private func windowEditor(_ title: String, _ timeWindows: Binding<[TimeWindow]>) -> some View {
        let windowCount = timeWindows.wrappedValue.count
        return VStack(alignment: .leading, spacing: Theme.Space.small) {
            ForEach(timeWindows.wrappedValue.indices, id: \.self) { index in
                let titleSuffix = windowCount > 1 ? " (\(index + 1))" : ""
                if index > 0 { Divider() }
                time(title, number: titleSuffix, timeWindows[index].start)
                time("Until", number: titleSuffix, timeWindows[index].end)
                if windowCount > 1 {
                    Button("Remove \(timeWindows.wrappedValue[index].name)", systemImage: Icon.trash.rawValue) {
                        timeWindows.wrappedValue.remove(at: index)
                    }
                    .buttonStyle(.quiet)
                }
            }
            if windowCount < Rule.windowLimit {
                Button("Add another time", systemImage: Icon.plus.rawValue) {
                    timeWindows.wrappedValue.append(Self.defaultWindow)
                }
                .buttonStyle(.quiet)
            }
        }
    }
}

/// Picks one of `choices`, or `nil` for no limit. The menu also includes the current `value`.
struct LimitPicker: View {
    private let title: String
    private let hint: String?
    private let choices: [Int]
    @Binding private var value: Int?

    init(_ title: String, hint: String? = nil, value: Binding<Int?>, choices: [Int]) {
        self.title = title
        self.hint = hint
        self.choices = choices
        _value = value
    }

    var body: some View {
        Field(title, hint: hint) {
            Picker(title, selection: $value) {
                Text("No limit").tag(Int?.none)
                ForEach(Set(choices + [value].compactMap(\.self)).sorted(), id: \.self) {
                    Text("\($0)").tag(Int?.some($0))
                }
            }
        }
    }
}
