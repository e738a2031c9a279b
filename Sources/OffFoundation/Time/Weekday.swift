/// A day of the week. Weeks run Monday to Sunday.
package enum Weekday: String, CaseIterable, Comparable, Codable, Sendable {
    case mon = "mon"
    case tue = "tue"
    case wed = "wed"
    case thu = "thu"
    case fri = "fri"
    case sat = "sat"
    case sun = "sun"

    package static let everyDay = Set(allCases)
    package static let mondayToFriday = everyDay.filter { !$0.isWeekend }

    private static let names = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

    /// The zero-based index, starting from Monday.
    package var index: Int {
        switch self {
        case .mon: 0
        case .tue: 1
        case .wed: 2
        case .thu: 3
        case .fri: 4
        case .sat: 5
        case .sun: 6
        }
    }

    package var isWeekend: Bool { self >= .sat }
    package var name: String { Self.names[index] }
    package var shortName: String { String(name.prefix(3)) }

    package static func < (lhs: Weekday, rhs: Weekday) -> Bool { lhs.index < rhs.index }
}
