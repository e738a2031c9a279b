import OffFoundation

package enum AnalyticsError: ManagerError, Equatable {
    case analyticsUnreachable(reason: String)
    case analyticsRefused(status: Int)
    case storage(StorageError)

    package var code: String {
        switch self {
        case .analyticsUnreachable: "analyticsUnreachable"
        case .analyticsRefused: "analyticsRefused"
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .analyticsUnreachable(let reason): "The last events were not sent. \(reason) Off will try again later."
        case .analyticsRefused(let status):
            "TelemetryDeck refused the last events (HTTP \(status)), so they stay here. Check services.json."
        case .storage(let error): error.errorDescription
        }
    }
}
