import Foundation
import OffFoundation

package enum ClockError: ManagerError, Equatable {
    case invalidDayStart(ClockTime)
    case unknownZone(String)
    case clockBehind(checkInCount: Int, lastDay: Day)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .invalidDayStart: "invalidDayStart"
        case .unknownZone: "unknownZone"
        case .clockBehind: "clockBehind"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .invalidDayStart(let time):
            "A day can start from \(ClockTime().name) to \(ClockTime(hour: 6).name), not at \(time.name)."
        case .unknownZone(let name): "\(name.quoted) is not a time zone. Use a name such as Europe/Lisbon."
        case .clockBehind(let count, let lastDay):
            "Off has \(count.counting("check-in")) after today, up to \(lastDay.nameWithYear), so this device’s clock seems "
                + "to be behind. Set it right, and your days and streak show again."
        case .storage(let error): error.errorDescription
        }
    }
}

extension DayRule {
    package func validate() throws(ClockError) {
        guard Self.allowedStarts.contains(dayStart) else { throw .invalidDayStart(dayStart) }
        if let zone, TimeZone(identifier: zone) == nil { throw .unknownZone(zone) }
    }
}
