import Foundation
import OffFoundation

/// The enforcement status of the plan on this device.
package struct Protection: Equatable, Sendable {
    package enum State: String, Encodable, Sendable {
        case none = "none"
        case silent = "silent"
        case on = "on"
    }

    /// A configured blocking mechanism.
    package struct Guard: Equatable, Sendable {
        package let name: String
        /// The time of the guard's last request, or `nil` if it has made none.
        package let lastSeenAt: Date?
        /// Whether the guard requires the server and the server is not running.
        let isStopped: Bool

        package init(name: String, lastSeenAt: Date?, isStopped: Bool = false) {
            self.name = name
            self.lastSeenAt = lastSeenAt
            self.isStopped = isStopped
        }
    }

    package static let inactivityThresholdHours = 48.0

    package let state: State
    /// The names of the active guards, or of the inactive guards if none is active.
    package let guards: [String]
    /// The day of the last request from any guard, if `state` is `silent`.
    package let silentSince: Day?
    private let isStopped: Bool

    package init(_ allGuards: [Guard], at now: Moment) {
        isStopped = allGuards.allSatisfy(\.isStopped)
        let activeGuards = allGuards.filter { !$0.isStopped }.filter { candidate in
            candidate.lastSeenAt.map { abs(now.instant.timeIntervalSince($0)) <= Self.inactivityThresholdHours * 3600 }
                ?? false
        }
        state = allGuards.isEmpty ? .none : activeGuards.isEmpty ? .silent : .on
        guards = (activeGuards.isEmpty ? allGuards : activeGuards).map(\.name).uniqued
        silentSince =
            activeGuards.isEmpty
            ? allGuards.compactMap(\.lastSeenAt).max().map { now.calendar.moment(at: $0).day } : nil
    }

    package var headline: String {
        switch state {
        case .none: "Nothing is blocked"
        case .silent: "Your plan may not be enforced"
        case .on: "Enforced by \(guards.listed())"
        }
    }

    /// An explanation of `state`, or `nil` if it is `on`.
    package var detail: String? {
        switch (state, silentSince) {
        case (.none, _): "A plan alone closes nothing. Set up blocking, and Off holds you to it."
        case (.silent, _) where isStopped: "Off is not running, so it answers no lookups."
        case (.silent, let day?): "Off has not heard from \(guards.listed(with: "or")) since \(day.longName)."
        case (.silent, nil): "Off has not heard from \(guards.listed(with: "or")) yet."
        case (.on, _): nil
        }
    }
}

extension Protection: Encodable {
    private enum CodingKeys: String, CodingKey {
        // Omits `silentSince` and `isStopped`.
        case state = "state"
        case guards = "guards"
    }
}
