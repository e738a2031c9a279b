/// Triggers a DNS lookup of a host name on the user's device.
@MainActor
package protocol NameProbe: Sendable {
    func lookUp(_ host: String)
}
