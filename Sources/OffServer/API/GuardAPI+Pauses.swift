import Foundation
import OffApp
import OffCore
import OffFoundation
import OffRules

/// The pause routes for clients that display their own pause screen.
extension GuardAPI {
    struct PauseResponse: Encodable {
        let id: RecordID
        let app: AppOrSite?
        let outcome: UrgeOutcome
        /// The available pass lengths in minutes. Empty if no pass is available.
        let passMinutes: [Int]
        let passesLeft: Int?
        /// Whether the site opens after the pause without a pass.
        let canGoOn: Bool
        let waitSeconds: Int
        let reason: String
        let replacement: String

        private enum CodingKeys: String, CodingKey {
            case id = "id"
            case app = "app"
            case outcome = "outcome"
            case passMinutes = "passMinutes"
            case passesLeft = "passesLeft"
            case canGoOn = "canGoOn"
            case waitSeconds = "waitSeconds"
            case reason = "reason"
            case replacement = "replacement"
        }
    }

    struct PassResponse: Encodable {
        let app: AppOrSite
        let start: Date
        let end: Date

        private enum CodingKeys: String, CodingKey {
            case app = "app"
            case start = "start"
            case end = "end"
        }
    }

    private struct EndPauseRequest: Decodable {
        let pause: RecordID

        private enum CodingKeys: String, CodingKey {
            case pause = "pause"
        }
    }

    private struct PassRequest: Decodable {
        let pause: RecordID
        let minutes: Int

        private enum CodingKeys: String, CodingKey {
            case pause = "pause"
            case minutes = "minutes"
        }
    }

    func openPause(_ request: HTTPRequest) throws -> PauseResponse {
        let gateRequest: GateRequest = try request.decodedBody()
        let now = now
        let answer = managers.gate.evaluate(try gateRequest.question(), at: now)
        guard let app = answer.app else { throw APIError.notCovered }
        guard answer.decision == .block else { throw APIError.notBlocked(app) }
        return makeResponse(about: try requireSavedPause(managers.urge.openPause(for: answer.target, at: now)?.id))
    }

    func walkAway(_ request: HTTPRequest) throws -> PauseResponse {
        let requestBody: EndPauseRequest = try request.decodedBody()
        managers.urge.recordResisted(from: requestBody.pause, at: now)
        return makeResponse(about: try requireSavedPause(requestBody.pause))
    }

    func confirmPause(_ request: HTTPRequest) throws -> PauseResponse {
        let requestBody: EndPauseRequest = try request.decodedBody()
        managers.urge.confirmPause(from: requestBody.pause, gate: managers.gate.current, at: now)
        return makeResponse(about: try requireSavedPause(requestBody.pause))
    }

    func discardPause(_ request: HTTPRequest) throws -> [String: Bool] {
        let body: EndPauseRequest = try request.decodedBody()
        managers.urge.discardPause(body.pause, at: now)
        if let error = managers.urge.error { throw error }
        return ["discarded": managers.urge.pause(id: body.pause) == nil]
    }

    func grantPass(_ request: HTTPRequest) throws -> PassResponse {
        let requestBody: PassRequest = try request.decodedBody()
        managers.urge.grantPass(
            minutes: requestBody.minutes, in: requestBody.pause, gate: managers.gate.current, at: now)
        let pause = try requireSavedPause(requestBody.pause)
        guard let app = pause.app, let pass = pause.pass else { throw UrgeError.notAtBlockedSite }
        return PassResponse(app: app, start: pass.start, end: pass.end)
    }

    /// Returns the pause with `id`, or throws the urge manager's error if it has one.
    private func requireSavedPause(_ id: RecordID?) throws -> UrgeSnapshot {
        if let error = managers.urge.error { throw error }
        guard let pause = id.flatMap(managers.urge.pause(id:)) else { throw UrgeError.noSuchPause }
        return pause
    }

    private func makeResponse(about pause: UrgeSnapshot) -> PauseResponse {
        let plan = managers.plan.activePlan?.draft
        let (bypass, waitSeconds) = managers.urge.bypassOptions(pause, gate: managers.gate.current, at: now)
        let passesLeft: Int? = if case .pass(let remainingCount) = bypass { remainingCount } else { nil }
        return PauseResponse(
            id: pause.id, app: pause.app, outcome: pause.outcome, passMinutes: bypass.offersPass ? Pass.lengths : [],
            passesLeft: passesLeft, canGoOn: bypass == .confirmPause, waitSeconds: waitSeconds,
            reason: plan?.reason ?? "",
            replacement: plan?.replacement ?? "")
    }
}
