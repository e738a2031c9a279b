import OffFoundation
import OffRules

package enum CheckInError: ManagerError, Equatable {
    case alreadyCheckedIn(Day)
    /// An edited answer was modified concurrently after the edit began.
    case changedElsewhere(Day)
    case alreadySettled(Day)
    case invalidRating(Attribute, String)
    case futureDay(Day)
    case dayTooOld(Day)
    case missingAdherence
    /// - Parameter ignored: Set if the only answer was an adherence, on a Day that takes none.
    case emptyCheckIn(ignored: IgnoredAdherence? = nil)
    case noteTooLong(length: Int)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .alreadyCheckedIn: "alreadyCheckedIn"
        case .changedElsewhere: "changedElsewhere"
        case .alreadySettled: "alreadySettled"
        case .invalidRating: "invalidRating"
        case .futureDay: "futureDay"
        case .dayTooOld: "dayTooOld"
        case .missingAdherence: "missingAdherence"
        case .emptyCheckIn: "emptyCheckIn"
        case .noteTooLong: "noteTooLong"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .alreadyCheckedIn(let day): "There is already a check-in for \(day.longName). Edit that one instead."
        case .changedElsewhere(let day):
            "\(day.longName) was saved somewhere else with another answer. Replace it, or cancel to keep it."
        case .alreadySettled(let day): "The other answer for \(day.longName) has already been used or removed."
        case .invalidRating(let attribute, let value):
            "\(attribute.name) must be a whole number from 1 to 10, not \(value)."
        case .futureDay(let day): "\(day.nameWithYear) is in the future. Check in once that day has begun."
        case .dayTooOld(let day):
            "\(day.nameWithYear) is too long ago. Only today and the seven days before it can be filled in or edited."
        case .missingAdherence: "This is a plan day, so say whether you kept your plan: yes, partly or no."
        case .emptyCheckIn(let ignored):
            "\(ignored?.message ?? "The check-in is empty.") Add a rating, a mood, an urge level or a note."
        case .noteTooLong(let length) where length <= CheckInDraft.noteLimit:
            "The note can have up to \(TextLimit.describe(characterLimit: CheckInDraft.noteLimit)). Shorten it."
        case .noteTooLong(let length):
            "The note has \(length) characters, and the limit is \(CheckInDraft.noteLimit). Shorten it."
        case .storage(let error): error.errorDescription
        }
    }
}
