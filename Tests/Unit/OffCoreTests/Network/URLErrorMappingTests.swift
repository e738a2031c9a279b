import Foundation
import Testing

@testable import OffFoundation

struct URLErrorMappingTests {
    private func mapError(_ code: URLError.Code) throws -> NetworkError {
        let url = try #require(URL(string: "http://nas.example"))
        return NetworkError(code: code, request: ServiceRequest("GET", url, timeout: .seconds(1)))
    }

    @Test func transportSecurityErrorNamesAllowedHosts() throws {
        let error = try mapError(.appTransportSecurityRequiresSecureConnection)
        #expect(error == .httpsRequired(host: "nas.example") && !error.isTransient)
        #expect(error.localizedDescription.contains("a .local name"))
    }

    @Test func offlineErrorNamesLocalNetworkPrivacy() throws {
        let error = try mapError(.notConnectedToInternet)
        #expect(error == .noNetworkAccess(host: "nas.example") && error.isTransient)
        #expect(error.localizedDescription.contains("Local Network"))
    }

    @Test func certificateErrorIsUntrusted() throws {
        #expect(try mapError(.serverCertificateUntrusted) == .untrusted(host: "nas.example"))
    }
}
