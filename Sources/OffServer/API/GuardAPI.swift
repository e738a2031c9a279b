import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation
import OffRules

/// The routes for the extension and for phone automations, documented in docs/api.md.
///
/// `AccessControl` validates the token before a route runs. A token grants access only to the plan and usage, so no
/// route here reads a check-in.
@MainActor
package struct GuardAPI {
    let managers: AppManagers

    package static func routes(_ managers: AppManagers) -> [Route] {
        let api = GuardAPI(managers: managers)
        return [
            .post(
                pairingRequestPath, body: .memory(limit: 4096), handler: api.makeHandler { try api.requestPairing($0) }),
            .get("/api/gate", handler: api.makeHandler { try api.gate($0) }),
            .get("/api/schedule", handler: api.makeHandler { api.schedule(for: $0) }),
            .post("/api/heartbeat", handler: api.makeHandler { try api.handleHeartbeat($0) }),
            .post("/api/usage", body: .memory(limit: 256 * 1024), handler: api.makeHandler { try api.recordUsage($0) }),
            .post("/api/disconnect", handler: api.makeHandler { try api.disconnect($0) }),
            .post("/api/disconnect/cancel", handler: api.makeHandler { try api.cancelDisconnect($0) }),
            .post("/api/pauses", handler: api.makeHandler { try api.openPause($0) }),
            .post("/api/pauses/walk-away", handler: api.makeHandler { try api.walkAway($0) }),
            .post("/api/pauses/go-on", handler: api.makeHandler { try api.confirmPause($0) }),
            .post("/api/pauses/discard", handler: api.makeHandler { try api.discardPause($0) }),
            .post("/api/quiet", handler: api.makeHandler { try api.startQuiet($0) }),
            .post("/api/quiet/end", handler: api.makeHandler { _ in try api.endQuiet() }),
            .post("/api/rules/sites", handler: api.makeHandler { try api.addSite($0) }),
            .post("/api/passes", handler: api.makeHandler { try api.grantPass($0) }),
        ]
    }

    var now: Moment { managers.clock.currentMoment() }

    private func makeHandler(_ action: @escaping @MainActor (HTTPRequest) throws -> any Encodable) -> Route.Handler {
        { request in
            do {
                guard managers.configuration.isOn(.guard) else { throw APIError.guardOff }
                // Managers that failed to load are empty, and an empty plan would allow every site.
                if let loadError = managers.bootstrap.error {
                    throw APIError.unavailable(loadError.localizedDescription)
                }
                // The contact time is saved now so that `off status` immediately reports the guard as active.
                managers.access?.saveLastSeenTimes()
                return .data(try JSONEncoder.off().encode(action(request)), type: "application/json")
            } catch {
                return APIError.response(to: error)
            }
        }
    }
}

extension GuardAPI {
    private struct GateResponse: Encodable {
        private enum CodingKeys: String, CodingKey {
            case pause = "pause"
        }

        let answer: GateResult
        let pause: String?

        func encode(to encoder: any Encoder) throws {
            try answer.encode(to: encoder)
            var fields = encoder.container(keyedBy: CodingKeys.self)
            try fields.encodeIfPresent(pause, forKey: .pause)
        }
    }

    private struct ScheduleResponse: Encodable {
        private enum CodingKeys: String, CodingKey {
            case pagesRequireSignIn = "pagesNeedSignIn"
        }

        let schedule: Schedule
        let pagesRequireSignIn: Bool

        func encode(to encoder: any Encoder) throws {
            try schedule.encode(to: encoder)
            var fields = encoder.container(keyedBy: CodingKeys.self)
            try fields.encode(pagesRequireSignIn, forKey: .pagesRequireSignIn)
        }
    }

    private struct UsageResponse: Encodable {
        let day: Day
        let minutes: Double
        let opens: Int

        private enum CodingKeys: String, CodingKey {
            case day = "day"
            case minutes = "minutes"
            case opens = "opens"
        }
    }

    private func schedule(for request: HTTPRequest) -> ScheduleResponse {
        ScheduleResponse(
            schedule: Schedule(managers.gate.current, at: now),
            pagesRequireSignIn: managers.access?.pagesRequireSignIn == true || !request.isFromOwner)
    }

    private func gate(_ request: HTTPRequest) throws -> GateResponse {
        let gateRequest = GateRequest(app: request.query["app"], address: request.query["address"])
        let answer = managers.gate.evaluate(try gateRequest.question(), at: now)
        return GateResponse(
            answer: answer, pause: answer.decision == .block ? answer.app.map { PauseLink(app: $0).path } : nil)
    }

    private func handleHeartbeat(_ request: HTTPRequest) throws -> ScheduleResponse {
        let permissions: GuardPermissions = try request.decodedBody()
        let offlineDays: WatchedDaysBody = try request.decodedBody()
        if let device = device(of: request) {
            managers.guard?.note(permissions, from: device.id)
            let days = (offlineDays.watchedDays ?? []) + [now.day]
            if device.scope == .guard { try recordWatch(on: days, by: device, as: .extension) }
        }
        return schedule(for: request)
    }

    private func recordUsage(_ request: HTTPRequest) throws -> UsageResponse {
        let now = now
        let report: UsageReport = try request.decodedBody()
        let previousLimitCount = countReachedLimits(on: now.day)
        managers.usage.record(report.sorted(into: managers.gate.current.targets(at: now)), at: now)
        if let error = managers.usage.error { throw error }
        if let device = device(of: request) { try recordWatch(on: report.days(at: now), by: device, as: report.source) }
        if countReachedLimits(on: now.day) > previousLimitCount { managers.sync?.sendNow() }
        let usageTotals = managers.gate.usageTotals(on: now.day)
        return UsageResponse(day: now.day, minutes: usageTotals.minutes, opens: usageTotals.opens)
    }

    private func countReachedLimits(on day: Day) -> Int {
        managers.sync?.isOn == true ? managers.gate.current.countReachedLimits(on: day) : 0
    }
}
