import Foundation
import OffDesktop

#if os(macOS)
    import SystemConfiguration
#endif

/// The TLS listener for other devices, and the unencrypted listeners that serve its CA certificate.
///
/// The unencrypted listeners bind the loopback listener's port on each private address, so they can start and stop
/// independently of it.
@MainActor
package final class PhoneListener: NetworkListener {
    /// Starts a server with all of Off's routes.
    package typealias Listen = @MainActor (HTTPServer.Options) throws -> HTTPServer

    private let listen: Listen
    private let policy: AdmissionPolicy
    private let plainPort: UInt16
    private let onStep: SetupStepHandler
    private var port: UInt16
    private var encrypted: (server: HTTPServer, certificate: ServerCertificate)?
    private var plainServers: [HTTPServer] = []

    package init(
        port: UInt16, plainPort: UInt16, policy: AdmissionPolicy, onStep: @escaping SetupStepHandler,
        listen: @escaping Listen
    ) {
        (self.port, self.plainPort, self.policy, self.onStep, self.listen) = (port, plainPort, policy, onStep, listen)
    }

    package var addresses: [String] { LocalNetwork.addresses }

    /// The result of `gethostname`. `ProcessInfo.hostName` is avoided because it performs a DNS lookup.
    package var hostName: String {
        #if os(macOS)
            // The Bonjour name is a separate setting, and DHCP can change the host name.
            if let bonjourName = SCDynamicStoreCopyLocalHostName(nil) { return bonjourName as String }
        #endif
        var name = [CChar](repeating: 0, count: 256)
        gethostname(&name, name.count - 1)
        return String(decoding: name.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

    package func open(on addresses: [String], with certificate: ServerCertificate, by authority: CertificateAuthority)
        throws
        -> NetworkEndpoint
    {
        let address: String
        do {
            if encrypted?.certificate != certificate {
                close()
                let tls = HTTPServer.TLS(certificate: certificate.chain, key: certificate.key)
                let server = try listen(HTTPServer.Options(address: "0.0.0.0", port: port, tls: tls))
                (encrypted, port) = ((server, certificate), server.port)
            }
            address = policy.publicAddress?.origin ?? "https://\(addresses.first ?? "127.0.0.1"):\(port)"
        } catch HTTPServerError.portInUse(let port) {
            throw PhoneAccessError.portInUse(port)
        } catch {
            throw PhoneAccessError.cannotListen(reason: error.localizedDescription)
        }
        try serveTrustPages(TrustPages(authority: authority, secureAddress: address, onStep: onStep), on: addresses)
        let trust = addresses.first.map {
            NetworkEndpoint.CertificateDownload(
                address: "http://\($0):\(plainPort)", fingerprint: authority.fingerprint)
        }
        return NetworkEndpoint(address: address, trust: trust, admitsOwner: !policy.isRemote)
    }

    package func close() {
        encrypted?.server.stop()
        encrypted = nil
        stopPlainServers()
    }

    private func serveTrustPages(_ pages: TrustPages, on addresses: [String]) throws {
        stopPlainServers()
        for address in addresses {
            var options = HTTPServer.Options(address: address, port: plainPort)
            options.connectionLimit = 16
            do {
                plainServers.append(
                    try HTTPServer(options: options, routes: pages.routes, admission: pages.checkAccess))
            } catch {
                // Only the first address is displayed, so other failures are ignored. Two interfaces can share an
                // address.
                if address == addresses.first, plainServers.isEmpty {
                    throw PhoneAccessError.cannotListen(reason: error.localizedDescription)
                }
            }
        }
    }

    private func stopPlainServers() {
        for server in plainServers { server.stop() }
        plainServers = []
    }
}
