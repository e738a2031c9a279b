import Foundation
import OffApp
import OffDesktop

/// Pairing without a code. The extension polls until the user confirms or rejects the request in Off.
extension GuardAPI {
    /// The only API route here that needs no token. `AdmissionPolicy.isOwnerExtension` restricts access to it.
    nonisolated static let pairingRequestPath = "/api/pair/request"

    struct PairingResponse: Encodable {
        let state: String
        let token: String?

        private enum CodingKeys: String, CodingKey {
            case state = "state"
            case token = "token"
        }
    }

    private struct PairingRequestBody: Decodable {
        let ticket: String
        let name: String?

        private enum CodingKeys: String, CodingKey {
            case ticket = "ticket"
            case name = "name"
        }
    }

    func requestPairing(_ request: HTTPRequest) throws -> PairingResponse {
        guard let extensions = managers.guard, let access = managers.access else { throw APIError.guardOff }
        let requestBody: PairingRequestBody = try request.decodedBody()
        let pairingRequest = try extensions.requestPairing(
            ticket: requestBody.ticket, name: requestBody.name ?? "", at: now)
        let paired =
            pairingRequest.answer == .confirmed ? access.addDevice(named: pairingRequest.name, scope: .guard) : nil
        if pairingRequest.answer == .confirmed, let error = access.error { throw error }
        return PairingResponse(state: pairingRequest.answer.rawValue, token: paired?.token)
    }
}
