import Foundation
import OffApp
import OffCore
import OffDesktop
import OffFoundation

/// The routes from which the installed web app fetches its offline data and to which it posts queued check-ins. They
/// require the same authorization as pages.
@MainActor
package enum OfflineRoutes {
    /// The limit fits a note of the maximum length in multibyte characters.
    private static let checkInLimit = Route.Body.memory(limit: 128 * 1024)

    /// - Parameter pages: The paths that open the offline page while the server is unreachable.
    package static func routes(_ managers: AppManagers, pages: [String]) -> [Route] {
        OfflineFiles.routes(pages: pages) + [
            .get("/offline/outlook") { await serveForecast(managers, in: $0.timeStyle) },
            .post("/offline/check-in", body: checkInLimit) { request in
                TimeStyle.$current.withValue(request.timeStyle) { receive(request, managers) }
            },
            .post("/offline/installed") { request in
                managers.network?.notice(.install, on: request.phoneKind)
                return .noContent
            },
        ]
    }

    /// Returns the provider of the script that enables offline use. Browsers allow that only over TLS.
    package static func extraScript(under policy: AdmissionPolicy) -> TabHost.ExtraScriptProvider {
        { policy.isEncrypted($0) ? "\(OfflineFiles.directory)/companion.js" : nil }
    }

    /// Computes the forecast off the main actor, because several weeks of a large plan would delay UI events.
    private static func serveForecast(_ managers: AppManagers, in style: TimeStyle) async -> HTTPResponse {
        if let loadError = managers.bootstrap.error { return makeErrorResponse(503, loadError) }
        let today = managers.clock.today
        let isAnswered =
            managers.checkIn.hasCheckedInToday
            && !managers.checkIn.unansweredDays(plans: managers.plan.timeline, today: today).contains(today)
        let (gate, now) = (managers.gate.current, managers.clock.currentMoment())
        let hasPasscode = managers.access?.hasPasscode == true
        let erasedAt = managers.backup.getLastEraseTime()
        let task = Task.detached {
            TimeStyle.$current.withValue(style) {
                HTTPResponse.json(
                    OfflineForecast(
                        gate: gate, isAnswered: isAnswered, hasPasscode: hasPasscode, erasedAt: erasedAt, at: now))
            }
        }
        let response = await task.value
        return !hasPasscode && managers.access?.hasPasscode == true
            ? await serveForecast(managers, in: style) : response
    }

    private static func receive(_ request: HTTPRequest, _ managers: AppManagers) -> HTTPResponse {
        if let loadError = managers.bootstrap.error { return makeErrorResponse(503, loadError) }
        let queuedCheckIn: OfflineCheckIn
        do {
            queuedCheckIn = try JSONDecoder.off().decode(OfflineCheckIn.self, from: request.body)
        } catch {
            let reason = (error as? DecodingError)?.explanation.reason ?? error.localizedDescription
            return .error(400, code: "invalidRequest", message: "Off cannot read that check-in: \(reason).")
        }
        if queuedCheckIn.predatesErase(at: managers.backup.getLastEraseTime()) {
            return .error(410, code: "erased", message: "That check-in was answered before Off’s data was erased.")
        }
        managers.checkIn.receive(queuedCheckIn, plans: managers.plan.timeline, at: managers.clock.currentMoment())
        if let error = managers.checkIn.error {
            if case .storage = error { return makeErrorResponse(503, error) }
            return makeErrorResponse(400, error)
        }
        return .noContent
    }

    private static func makeErrorResponse(_ status: Int, _ error: any CodedError) -> HTTPResponse {
        .error(status, code: error.code, message: error.localizedDescription)
    }
}
