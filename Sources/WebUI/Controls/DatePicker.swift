public struct DatePickerComponents: OptionSet, Sendable {
    public let rawValue: UInt

    public init(rawValue: UInt) { self.rawValue = rawValue }

    public static let hourAndMinute = DatePickerComponents(rawValue: 1)
    public static let date = DatePickerComponents(rawValue: 2)
}

public struct DatePicker<Label: View>: View {
    private let selection: Binding<Date>
    private let minimumDate: Date?
    private let maximumDate: Date?
    private let components: DatePickerComponents
    private let label: Label

    public var body: some View {
        _Primitive { context in
            let format = DateInputFormat(components: components, timeZone: context.environment.timeZone)
            let input = Element("input", "field").with([
                "type": format.inputType, "value": format.text(for: selection.wrappedValue), "required": "",
            ])
            if components.contains(.date) {
                input.with(["min": minimumDate.map(format.text), "max": maximumDate.map(format.text)])
            }
            context.registerControl(input) { text in
                guard let date = format.date(from: text, defaultingTo: selection.wrappedValue) else { return }
                selection.wrappedValue = min(max(date, minimumDate ?? date), maximumDate ?? .distantFuture)
            }
            return [context.labeled(input, with: label)]
        }
    }
}

extension DatePicker where Label == Text {
    public init<S: StringProtocol>(
        _ title: S, selection: Binding<Date>, displayedComponents: DatePickerComponents = [.hourAndMinute, .date]
    ) {
        self.init(
            selection: selection, minimumDate: nil, maximumDate: nil, components: displayedComponents,
            label: Text(title))
    }

    public init<S: StringProtocol>(
        _ title: S, selection: Binding<Date>, in range: ClosedRange<Date>,
        displayedComponents: DatePickerComponents = [.hourAndMinute, .date]
    ) {
        self.init(
            selection: selection, minimumDate: range.lowerBound, maximumDate: range.upperBound,
            components: displayedComponents,
            label: Text(title))
    }

    public init<S: StringProtocol>(
        _ title: S, selection: Binding<Date>, in range: PartialRangeFrom<Date>,
        displayedComponents: DatePickerComponents = [.hourAndMinute, .date]
    ) {
        self.init(
            selection: selection, minimumDate: range.lowerBound, maximumDate: nil, components: displayedComponents,
            label: Text(title))
    }

    public init<S: StringProtocol>(
        _ title: S, selection: Binding<Date>, in range: PartialRangeThrough<Date>,
        displayedComponents: DatePickerComponents = [.hourAndMinute, .date]
    ) {
        self.init(
            selection: selection, minimumDate: nil, maximumDate: range.upperBound, components: displayedComponents,
            label: Text(title))
    }
}

/// Formats and parses the value of a date or time input: `2026-03-18`, `19:00`, or both joined by `T`.
private struct DateInputFormat {
    private let hasDate: Bool
    private let hasTime: Bool
    private var calendar = Calendar(identifier: .gregorian)

    init(components: DatePickerComponents, timeZone: TimeZone) {
        hasDate = components.contains(.date)
        hasTime = components.contains(.hourAndMinute) || !hasDate
        calendar.timeZone = timeZone
    }

    var inputType: String { hasDate ? (hasTime ? "datetime-local" : "date") : "time" }

    func text(for date: Date) -> String {
        func digits(_ component: Calendar.Component, _ count: Int = 2) -> String {
            let number = String(calendar.component(component, from: date))
            return String(repeating: "0", count: max(0, count - number.count)) + number
        }
        let day = hasDate ? ["\(digits(.year, 4))-\(digits(.month))-\(digits(.day))"] : []
        let time = hasTime ? ["\(digits(.hour)):\(digits(.minute))"] : []
        return (day + time).joined(separator: "T")
    }

    func date(from text: String, defaultingTo original: Date) -> Date? {
        let fields: [Calendar.Component] = (hasDate ? [.year, .month, .day] : []) + (hasTime ? [.hour, .minute] : [])
        let numbers = text.split { "-T:".contains($0) }.compactMap { UInt16($0) }
        guard numbers.count == fields.count else { return nil }
        var dateComponents = calendar.dateComponents([.year, .month, .day, .hour, .minute], from: original)
        for (field, number) in zip(fields, numbers) { dateComponents.setValue(Int(number), for: field) }
        // Validation uses UTC, so that a time in a daylight saving gap is accepted and 30 February is rejected.
        var utcCalendar = calendar
        utcCalendar.timeZone = .gmt
        return dateComponents.isValidDate(in: utcCalendar) ? calendar.date(from: dateComponents) : nil
    }
}
