import Foundation
import OffStorage

/// One recorded event.
package struct AnalyticsSnapshot: Identifiable, Equatable, Sendable {
    package enum DeliveryState: String, SQLRepresentable, Sendable {
        /// The event is never uploaded.
        case local = "local"
        case waiting = "waiting"
        case sent = "sent"
    }

    package let id: Int
    package let at: Date
    package let event: AnalyticsEvent
    package let delivery: DeliveryState
}

/// The user's analytics consent. It is a device setting, so a backup or sync cannot grant it.
struct AnalyticsConsent: Codable, Equatable {
    struct Sending: Codable, Equatable {
        /// The only recipient for which the consent is valid.
        let recipient: String
        /// A random id that is regenerated on each consent and each erase.
        var installation = UUID()

        private enum CodingKeys: String, CodingKey {
            case recipient = "recipient"
            case installation = "installation"
        }
    }

    var isRecording = false
    var sending: Sending?

    private enum CodingKeys: String, CodingKey {
        case isRecording = "isRecording"
        case sending = "sending"
    }
}

extension SettingKey where Value == AnalyticsConsent {
    static let analytics = device("analytics")
}
