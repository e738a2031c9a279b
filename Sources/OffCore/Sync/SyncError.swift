import OffFoundation

package enum SyncError: ManagerError, Equatable {
    case syncNotSetUp
    case invalidDirectory
    case noDirectorySelected
    case passwordInAddress
    case invalidPassphrase
    case passphrasesDiffer
    case deviceNameTooLong
    case wrongPassphrase(file: String)
    case damagedSyncFile(file: String, reason: String)
    case newerSyncFile(file: String)
    case notDownloaded(file: String)
    case locationMissing(location: String)
    case locationFull(location: String)
    case uploadTooLarge(host: String, bytes: Int)
    case locationFailed(location: String, reason: String)
    case signInRefused(host: String)
    case notWebDAV(host: String)
    case syncInterrupted
    case network(NetworkError)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .syncNotSetUp: "syncNotSetUp"
        case .invalidDirectory: "invalidFolder"
        case .noDirectorySelected: "noFolderChosen"
        case .passwordInAddress: "passwordInAddress"
        case .invalidPassphrase: "invalidPassphrase"
        case .passphrasesDiffer: "passphrasesDiffer"
        case .deviceNameTooLong: "deviceNameTooLong"
        case .wrongPassphrase: "wrongPassphrase"
        case .damagedSyncFile: "damagedSyncFile"
        case .newerSyncFile: "newerSyncFile"
        case .notDownloaded: "notDownloaded"
        case .locationMissing: "placeMissing"
        case .locationFull: "placeFull"
        case .uploadTooLarge: "uploadTooLarge"
        case .locationFailed: "placeFailed"
        case .signInRefused: "signInRefused"
        case .notWebDAV: "notWebDAV"
        case .syncInterrupted: "syncInterrupted"
        case .network(let error): error.code
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .syncNotSetUp: "Sync is not set up. Turn it on in Settings, or with 'off sync setup'."
        case .invalidDirectory: "Give the folder's whole path, such as ~/Dropbox."
        case .noDirectorySelected: "Choose the folder that your other devices use, or a new one."
        case .passwordInAddress: "Leave the user name and the password out of the address, and enter them separately."
        case .invalidPassphrase:
            "The passphrase must have from \(SyncSetup.passphraseLength.lowerBound) to \(SyncSetup.passphraseLength.upperBound) characters. Four unrelated words make a good one."
        case .passphrasesDiffer: "The two passphrases are not the same. Type both again."
        case .deviceNameTooLong:
            "The device's name can have up to \(TextLimit.describe(characterLimit: SyncSetup.nameLimit))."
        case .wrongPassphrase(let file):
            "The passphrase does not open \(file). Every device needs the same one. Nothing was changed. If that device has the wrong one, turn off its sync, delete its folder in off-sync, and set it up again."
        case .damagedSyncFile(let file, let reason):
            "The sync file \(file) cannot be used: \(reason). Nothing was changed. If it is still arriving, wait. Otherwise sync the device that wrote it, or delete the file, and a device that has its records will send them again."
        case .newerSyncFile(let file): "The sync file \(file) was written by a newer Off. Update Off on this device."
        case .notDownloaded(let file):
            "The sync file \(file) has not been downloaded yet, so its records are missing here. In the app that carries the folder, set off-sync to be always kept on this device, then try again. If the file is empty everywhere, sync the device that wrote it, which sends its records again."
        case .locationMissing(let location):
            "Off cannot find \(location). Check that it is connected and spelled right, or set up sync again."
        case .locationFull(let location):
            "There is no space left at \(location). Free some; your data is safe on this device."
        case .uploadTooLarge(let host, let bytes):
            "\(host) refused a file of \((bytes + 1023) / 1024) KB as too large. Raise the limit on uploads of that server or its proxy (in nginx, client_max_body_size); your data is safe on this device."
        case .locationFailed(let location, let reason): "Off could not use \(location): \(reason)."
        case .signInRefused(let host):
            "\(host) refused the user name or the password. Set up sync again with the right ones; Nextcloud needs an app password."
        case .notWebDAV(let host):
            "\(host) did not answer as a WebDAV server. Nextcloud's address ends in /remote.php/dav/files/USER/."
        case .syncInterrupted: "Sync stopped, because the data was restored or erased meanwhile."
        case .network(let error): error.errorDescription
        case .storage(let error): error.errorDescription
        }
    }

    /// Whether automatic retries must stop, because servers throttle or lock an account after failed sign-ins.
    package var requiresUserAction: Bool {
        if case .signInRefused = self { true } else { false }
    }
}
