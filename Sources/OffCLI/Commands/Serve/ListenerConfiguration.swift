import Foundation
import OffDesktop
import OffFoundation
import OffServer

extension Option {
    static let lan = Option("lan", help: "Let paired devices on your network reach Off, encrypted")
    static let unencrypted = Option("unencrypted", help: "With --lan, serve the network in the clear")
    static let publicURL = Option("public-url", "URL", help: "The address that a proxy or your certificate gives Off")
    static let certificate = Option(
        "tls-certificate", "FILE", .file, help: "With --lan, encrypt with this PEM certificate")
    static let certificateKey = Option("tls-key", "FILE", .file, help: "The certificate's private key, as PEM")
    static let encryptedPort = Option("tls-port", "N", help: "Listen for encrypted connections on this port (6343)")
}

/// The network listeners and the admission policy that the options of `serve` specify.
struct ListenerConfiguration {
    static let options: [Option] = [.lan, .unencrypted, .publicURL, .certificate, .certificateKey, .encryptedPort]
    private static let maximumFileBytes = 1 << 20

    let policy: AdmissionPolicy
    /// The options of the TLS listener for a user-supplied certificate. The extension still uses the plain listener.
    let encrypted: HTTPServer.Options?
    let encryptedPort: UInt16
    /// What controls the listener that uses Off's own certificate, or `nil` if the options configure other remote
    /// access.
    let control: NetworkManager.Control?
    private let isUnencrypted: Bool

    init(_ invocation: Invocation) throws {
        let address = try invocation.value(
            .publicURL, expecting: "an address with no path, such as https://off.example.org"
        ) {
            PublicAddress($0)
        }
        let (isOpen, hasCertificate) = (
            invocation.has(.lan), invocation.has(.certificate) || invocation.has(.certificateKey)
        )
        policy = AdmissionPolicy(isOpenToNetwork: isOpen, publicAddress: address)
        isUnencrypted = invocation.has(.unencrypted)
        encryptedPort =
            try invocation.value(.encryptedPort, expecting: "a number from 0 to 65535") { UInt16($0) } ?? 6343
        guard !isUnencrypted || (isOpen && !hasCertificate && !invocation.has(.encryptedPort)) else {
            throw ArgumentError("--unencrypted goes with --lan, and with no option that begins with --tls.")
        }
        guard !isOpen || isUnencrypted || address?.isEncrypted != false else {
            throw ArgumentError(
                "--lan is encrypted, so --public-url begins with https. To keep http, add --unencrypted.")
        }
        guard hasCertificate else {
            encrypted = nil
            control = isOpen && !isUnencrypted ? .command : policy.isRemote ? nil : .settings
            return
        }
        guard isOpen, let certificate = invocation.path(.certificate), let key = invocation.path(.certificateKey) else {
            throw ArgumentError("To use your own certificate, give all of --lan, --tls-certificate and --tls-key.")
        }
        control = nil
        encrypted = try HTTPServer.Options(
            address: "0.0.0.0", port: encryptedPort,
            tls: HTTPServer.TLS(certificate: Self.readText(of: certificate), key: Self.readText(of: key)))
    }

    func makePlainOptions(port: UInt16) -> HTTPServer.Options {
        HTTPServer.Options(address: isUnencrypted ? "0.0.0.0" : "127.0.0.1", port: port)
    }

    /// Returns the current address of the listener on `port` for other devices, or `nil` if `control` is set.
    func endpoint(port: UInt16) -> NetworkEndpoint? {
        guard control == nil else { return nil }
        if let address = policy.publicAddress { return NetworkEndpoint(address: address.origin) }
        let scheme = encrypted == nil ? "http" : "https"
        return NetworkEndpoint(address: "\(scheme)://\(LocalNetwork.addresses.first ?? "127.0.0.1"):\(port)")
    }

    private static func readText(of file: URL) throws -> String {
        let descriptor = open(file.path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0,
            let data = try? FileHandle(fileDescriptor: descriptor, closeOnDealloc: true).read(
                upToCount: maximumFileBytes)
                ?? Data()
        else {
            throw Failure(code: "cannotRead", message: "Off cannot read \(file.path): \(Failure.errnoDescription).")
        }
        return try data.decodeText(source: file.path)
    }
}
