import OffFoundation

package enum UsageError: ManagerError, Equatable {
    case tooManyIntervals(Int)
    case intervalReversed(index: Int)
    case intervalInFuture(index: Int)
    case intervalTooOld(index: Int)
    case intervalTooLong(index: Int)
    case daysReversed(from: Day, through: Day)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .tooManyIntervals: "tooManyIntervals"
        case .intervalReversed: "intervalReversed"
        case .intervalInFuture: "intervalInFuture"
        case .intervalTooOld: "intervalTooOld"
        case .intervalTooLong: "intervalTooLong"
        case .daysReversed: "daysReversed"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .tooManyIntervals(let count):
            "A report holds at most \(UsageReport.intervalLimit) intervals, and this one has \(count). Send it in parts."
        case .intervalReversed(let index): "intervals[\(index)] must end after it starts."
        case .intervalInFuture(let index): "intervals[\(index)] ends in the future. Check the device's clock."
        case .intervalTooOld(let index): "intervals[\(index)] starts before 1970. Check the device's clock."
        case .intervalTooLong(let index): "intervals[\(index)] is longer than \(UsageReport.hourLimit) hours."
        case .daysReversed(let from, let through): "The first day, \(from), is after the last, \(through)."
        case .storage(let error): error.errorDescription
        }
    }
}
