import Foundation
import OffDesktop

/// The addresses of a running server, as recorded in its lock file.
struct RunningServer {
    /// The loopback URL of the server.
    let address: String
    let endpoint: NetworkEndpoint?

    /// Parses `lockText`: the loopback URL, then one JSON line for each change of the remote address. The last one
    /// applies.
    init(lockText: String) {
        let lines = lockText.split(whereSeparator: \.isNewline).map(String.init)
        address = lines.first ?? lockText
        endpoint = lines.dropFirst().last.flatMap {
            try? JSONDecoder().decode(NetworkEndpoint.self, from: Data($0.utf8))
        }
    }

    init(address: String, endpoint: NetworkEndpoint?) {
        self.address = address
        self.endpoint = endpoint
    }

    var lockText: String { address + (endpoint.map(Self.lockLine) ?? "") }

    static func lockLine(for endpoint: NetworkEndpoint?) -> String {
        "\n" + String(decoding: (try? JSONEncoder().encode(endpoint)) ?? Data(), as: UTF8.self)
    }
}

extension NetworkEndpoint.CertificateDownload {
    var instructions: String {
        "A new phone first opens \(address) to trust Off's certificate, whose SHA-256 fingerprint is\n\(fingerprint)"
    }
}
