import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation

/// Records the Days on which a guard was active, and handles its disconnection.
extension GuardAPI {
    /// The Days on which the extension was active while the server was unreachable.
    struct WatchedDaysBody: Decodable {
        let watchedDays: [Day]?

        private enum CodingKeys: String, CodingKey {
            case watchedDays = "watchedDays"
        }
    }

    struct DisconnectResponse: Encodable {
        private enum CodingKeys: String, CodingKey {
            case effectiveFrom = "effectiveFrom"
        }

        let effectiveFrom: Date?

        func encode(to encoder: any Encoder) throws {
            var fields = encoder.container(keyedBy: CodingKeys.self)
            try fields.encode(effectiveFrom?.milliseconds, forKey: .effectiveFrom)
        }
    }

    func device(of request: HTTPRequest) -> DeviceSnapshot? {
        request.bearerToken.flatMap { managers.access?.device(withToken: $0) }
    }

    /// Records `days`. Storage errors are ignored so that the guard still receives its schedule.
    /// - Throws: `tooManyWatchedDays` if `days` is too long.
    func recordWatch(on days: [Day], by device: DeviceSnapshot, as source: UsageReport.Source) throws {
        _ = managers.watch.recordWatchedDays(days, by: device, as: source, at: now)
        if let error = managers.watch.error, case .tooManyWatchedDays = error { throw error }
    }

    func cancelDisconnect(_ request: HTTPRequest) throws -> [String: Bool] {
        guard let device = device(of: request) else { throw AccessError.unknownDevice }
        try managers.watch.cancelDisconnect(of: device, at: now)
        return ["connected": true]
    }

    func disconnect(_ request: HTTPRequest) throws -> DisconnectResponse {
        guard let access = managers.access, let device = device(of: request) else { throw AccessError.unknownDevice }
        return DisconnectResponse(
            effectiveFrom: try managers.watch.disconnect(device, from: access, gate: managers.gate.current, at: now))
    }
}
