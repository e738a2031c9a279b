import OffFoundation

package enum PaywallError: ManagerError, Equatable {
    case invalidSupporterID(String)
    case noPurchaseFound
    case purchasesUnreachable(reason: String)
    case purchaseKeyRefused
    case invalidPurchaseAnswer(reason: String)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .invalidSupporterID: "invalidSupporterID"
        case .noPurchaseFound: "noPurchaseFound"
        case .purchasesUnreachable: "purchasesUnreachable"
        case .purchaseKeyRefused: "purchaseKeyRefused"
        case .invalidPurchaseAnswer: "invalidPurchaseAnswer"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .invalidSupporterID(let text):
            "\(text.quoted) is not a supporter id. Copy all 36 characters from Settings, Supporter where you paid."
        case .noPurchaseFound: "No active purchase belongs to that id. Check it for a slip, and try again."
        case .purchasesUnreachable(let reason): "The purchase could not be checked. \(reason) Nothing has changed."
        case .purchaseKeyRefused: "RevenueCat refused the key in services.json. Nothing has changed."
        case .invalidPurchaseAnswer(let reason): "RevenueCat's answer cannot be used: \(reason). Nothing has changed."
        case .storage(let error): error.errorDescription
        }
    }
}
