import Foundation

/// A random host name, so that a lookup of it can come only from the browser that received it.
package struct DNSSelfTest: Equatable, Sendable {
    /// The test zone. `.internal` is reserved for private use, so public resolvers do not resolve it.
    package static let zone = "off-guard.internal"
    package static let timeoutSeconds: TimeInterval = 10

    package enum Outcome: Equatable, Sendable {
        case waiting
        case arrived(DNSClient)
        case neverArrived
    }

    package let host: String
    let startedAt: Date
    var client: DNSClient?

    func outcome(at now: Date) -> Outcome {
        client.map(Outcome.arrived)
            ?? (abs(now.timeIntervalSince(startedAt)) < Self.timeoutSeconds ? .waiting : .neverArrived)
    }
}
