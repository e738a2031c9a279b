import Foundation
import OffFoundation
import OffRules

/// The sync status of this device. It contains no secrets.
package struct SyncSnapshot: Equatable, Sendable {
    package let kind: SyncSetup.Kind
    /// The directory path or the server host.
    package let location: String
    package let deviceName: String
    package var lastSuccess: Date?
    /// The time of the last backup that preceded a bulk deletion from another device.
    package var backupBeforeRemoval: Date?
    /// The names of the other devices whose files have been read.
    package var otherDevices: [String] = []
    /// The unresolved conflicts, sorted from newest day to oldest.
    package var conflictingCheckIns: [ConflictingCheckIn] = []

    package init(kind: SyncSetup.Kind, location: String, deviceName: String) {
        self.kind = kind
        self.location = location
        self.deviceName = deviceName
    }
}

/// An `OtherEdit`, with its device name and the check-in that results from applying it.
package struct ConflictingCheckIn: Identifiable, Equatable, Encodable, Sendable {
    package let id: String
    package let device: String
    package let checkIn: CheckInSnapshot

    package init(id: String, device: String, checkIn: CheckInSnapshot) {
        self.id = id
        self.device = device
        self.checkIn = checkIn
    }

    private enum CodingKeys: String, CodingKey {
        case id = "id"
        case device = "device"
        case checkIn = "checkIn"
    }
}

/// The numbers of records that one run transferred.
package struct SyncReport: Equatable, Sendable {
    /// A kind of data for which the other devices' value overrode that of a joining device.
    package enum RetainedSetting: String, Encodable, Sendable {
        case plan = "plan"
        case baseline = "baseline"
        case dayStart = "dayStart"
    }

    package var sent = 0
    package var received = 0
    package var kept: [RetainedSetting] = []
    package var removedInBulk = false
    /// The path of the backup that was created before records were deleted or overridden.
    package var backup: String?

    package init(sent: Int = 0, received: Int = 0) {
        self.sent = sent
        self.received = received
    }

    package var summaryText: String {
        guard self != SyncReport() else { return "Nothing was new." }
        var sentences = ["Sent \(sent.counting("change")) and received \(received)."]
        if !kept.isEmpty {
            let names = kept.map { $0 == .dayStart ? "day start" : $0.rawValue }.listed()
            sentences.append("Off kept the \(names) of your other devices in force, as they were there first.")
        }
        if removedInBulk { sentences.append("Records that another device removed were removed here too.") }
        if backup != nil { sentences.append("What this device had before is in a backup.") }
        return sentences.joined(separator: " ")
    }
}

extension CheckInDraft {
    /// A summary of all answers except the note, such as "Plan kept: partly · Focus 6".
    package var answerSummary: String {
        let kept = adherence.map { "Plan kept: \($0.rawValue)" }
        let scores = Attribute.allCases.map { attribute in ratings[attribute].map { "\(attribute.name) \($0.rawValue)" }
        }
        let urge = urgeLevel.map { "Urge: \($0.name.lowercased())" }
        let measurement = measurementWrong ? "The measurement is wrong" : nil
        return ([kept, measurement] + scores + [mood.map { "Mood: \($0.name.lowercased())" }, urge]).compactMap(\.self)
            .joined(separator: " · ")
    }
}
