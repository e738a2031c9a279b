import Observation

/// Reports which features can send data off this machine. It stores nothing.
@MainActor @Observable
package final class PrivacyManager {
    private let outboundService: @MainActor (OutboundService.Kind) -> OutboundService?

    /// - Parameter outboundService: Evaluated on every query, so that an active service is never reported as off.
    package init(outboundService: @escaping @MainActor (OutboundService.Kind) -> OutboundService?) {
        self.outboundService = outboundService
    }

    /// All outbound services, whether on or off, except those whose feature is unavailable in this installation.
    package var outboundServices: [OutboundService] { OutboundService.Kind.allCases.compactMap(outboundService) }
}
