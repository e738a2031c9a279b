import OffApp
import OffCore

extension GuardAPI {
    private struct QuietRequest: Decodable {
        let minutes: Int

        private enum CodingKeys: String, CodingKey {
            case minutes = "minutes"
        }
    }

    func startQuiet(_ request: HTTPRequest) throws -> QuietReport {
        let requestBody: QuietRequest = try request.decodedBody()
        managers.quiet.start(minutes: requestBody.minutes, plans: managers.plan.timeline, at: now)
        return try finishQuietChange()
    }

    func endQuiet() throws -> QuietReport {
        managers.quiet.end(at: now)
        return try finishQuietChange()
    }

    private func finishQuietChange() throws -> QuietReport {
        if let error = managers.quiet.error { throw error }
        managers.sync?.sendNow()
        return QuietReport(managers.quiet.running(at: now), at: now)
    }
}
