import OffFoundation

package enum AccessError: ManagerError, Equatable {
    case invalidCode
    case deviceNameTooLong
    case tooManyDevices
    case unknownDevice
    case invalidPasscode
    case passcodesDiffer
    case wrongPasscode
    case tooManyAttempts(seconds: Int)
    case outOfMemory
    case accessDamaged(path: String)
    case storage(StorageError)

    /// Maps `databaseDamaged` to `accessDamaged`, because restoring a backup does not repair the access database.
    package init(_ error: any Error) {
        switch error {
        case let accessError as AccessError: self = accessError
        case StorageError.databaseDamaged(let path, _): self = .accessDamaged(path: path)
        default: self = .storage(StorageError(error))
        }
    }

    package var code: String {
        switch self {
        case .invalidCode: "invalidCode"
        case .deviceNameTooLong: "deviceNameTooLong"
        case .tooManyDevices: "tooManyDevices"
        case .unknownDevice: "unknownDevice"
        case .invalidPasscode: "invalidPasscode"
        case .passcodesDiffer: "passcodesDiffer"
        case .wrongPasscode: "wrongPasscode"
        case .tooManyAttempts: "tooManyTries"
        case .outOfMemory: "outOfMemory"
        case .accessDamaged: "accessDamaged"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .invalidCode: "That code is wrong, has been used or has expired. Make a new one in Off’s settings."
        case .deviceNameTooLong: "A device’s name can have \(DeviceSnapshot.nameLimit) characters at most. Shorten it."
        case .tooManyDevices: "\(DeviceSnapshot.limit) devices are paired, which is the limit. Remove one first."
        case .unknownDevice: "No paired device has that id. It may have been removed already."
        case .invalidPasscode:
            "A passcode has from \(PasscodeSnapshot.lengths.lowerBound) to \(PasscodeSnapshot.lengths.upperBound) characters."
        case .passcodesDiffer: "The two passcodes are not the same. Type them again."
        case .wrongPasscode: "That is not the passcode."
        case .tooManyAttempts(let seconds):
            "Too many wrong passcodes. Try again in "
                + (seconds < 90 ? seconds.counting("second") : ((seconds + 59) / 60).counting("minute")) + "."
        case .outOfMemory: "The computer has too little free memory to protect a passcode. Close something and retry."
        case .accessDamaged(let path):
            "\(path) is damaged. It holds only the passcode and paired devices: stop Off, delete it and pair again."
        case .storage(let error): error.errorDescription
        }
    }
}
