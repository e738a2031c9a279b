import Foundation
import OffCore
import OffFoundation
import OffRules

/// A site in the plan that the user can open to test the pause.
package struct SiteTrial: Equatable, Sendable {
    /// The duration of the quiet time that blocks the site if it is currently open.
    package static let quietMinutes = 1

    package let app: AppOrSite
    package let address: URL
    package let isClosed: Bool

    /// Selects a site, preferring a blocked one. Returns `nil` if the plan covers no site's root page.
    package init?(gate: Gate, at now: Moment) {
        let planTargets = gate.timeline.plan(on: now.day)?.draft.rules.flatMap(\.appsAndSites).uniqued ?? []
        let trials = planTargets.lazy.compactMap { SiteTrial(of: $0, gate: gate, at: now) }
        guard let trial = trials.first(where: \.isClosed) ?? trials.first else { return nil }
        self = trial
    }

    private init?(of app: AppOrSite, gate: Gate, at now: Moment) {
        let hostAndPath =
            switch app {
            case .app(let socialApp): "\(socialApp.entry.domains[0])/"
            case .site(let site): site.description
            }
        guard let address = URL(string: "https://\(hostAndPath)"), let webAddress = WebAddress(address.absoluteString)
        else {
            return nil
        }
        let answer = gate.evaluate(.address(webAddress), at: now)
        guard answer.reason != .notCovered else { return nil }
        (self.app, self.address, isClosed) = (app, address, answer.decision == .block)
    }

    /// Returns whether a blocked site has triggered a pause since `device` was paired.
    package static func hasWorked(for device: DeviceSnapshot, pauses: [UrgeSnapshot]) -> Bool {
        pauses.contains { $0.app != nil && $0.at >= device.pairedAt }
    }
}
