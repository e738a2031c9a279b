import Foundation

/// Applies the shields that the table specifies. It is stateless, and the app and each extension create their own.
///
/// Every iOS callback only triggers `reconcile`, which derives the state from the current time. Late, duplicate or
/// spurious callbacks are therefore harmless, and the next callback compensates for a lost one.
public struct ShieldEngine: Sendable {
    public enum Response: Sendable {
        case close, openOff
        /// The shield was stale and has been removed.
        case lifted
    }

    package let shieldStore: ShieldStore
    private let screenTime: any ScreenTime

    public init(screenTime: any ScreenTime, files: any ShieldFiles) {
        self.screenTime = screenTime
        shieldStore = ShieldStore(files)
    }

    /// Handles every monitor callback. Errors are ignored, because the app encounters and displays the same ones.
    public func wake(
        by activity: String, threshold: String? = nil, at instant: Date = Date(), in zone: TimeZone = .current
    ) {
        try? shieldStore.save(lastCallbackAt: instant)
        if let threshold, let evaluator = try? ShieldEvaluator(shieldStore, at: instant, in: zone),
            let reachedThreshold = evaluator.thresholds().first(where: { $0.name == threshold })
        {
            try? shieldStore.save(
                ReachedLimit(day: evaluator.now.day, scopes: reachedThreshold.scopes, minutes: reachedThreshold.minutes)
            )
        }
        try? reconcile(at: instant, in: zone, callbackActivity: activity)
    }

    public func press(
        _ button: ShieldButton, on token: ShieldToken?, at instant: Date = Date(), in zone: TimeZone = .current
    ) -> Response {
        let match = try? ShieldEvaluator(shieldStore, at: instant, in: zone)?.target(of: token)
        let isLifted = match?.blocks.isEmpty == true
        if !isLifted || button == .walkAway {
            try? shieldStore.save(ShieldPress(id: UUID(), button: button, scope: match?.target.scope, at: instant))
        }
        try? reconcile(at: instant, in: zone)
        return button == .walkAway ? .close : isLifted ? .lifted : .openOff
    }

    /// Sets the shields, and then registers the activities that differ. If the table cannot be read, nothing changes.
    ///
    /// - Parameter callbackActivity: The name of the activity whose monitor callback is running, if any.
    package func reconcile(at instant: Date, in zone: TimeZone, callbackActivity: String? = nil) throws {
        guard let evaluator = try ShieldEvaluator(shieldStore, at: instant, in: zone) else { return }
        let (required, registeredNames) = (evaluator.activities(), screenTime.activityNames)
        // Registration can block, so the shields come first. A pass applies only if a callback is scheduled to end it.
        let isNextEdgeRegistered = required.first.map { registeredNames.contains($0.name) } ?? true
        screenTime.show(evaluator.shields(honouringPasses: isNextEdgeRegistered))
        // `stop` calls the monitor before it returns. The caller of `stop` completes the registration.
        if let callbackActivity, !registeredNames.contains(callbackActivity) { return }

        let error = updateActivities(from: registeredNames, to: required, callbackActivity: callbackActivity)
        screenTime.show(evaluator.shields(honouringPasses: error == nil))
        if let error { throw error }
        try shieldStore.removeLimits { $0.day < evaluator.now.day - 1 }
    }

    /// Never stops or starts `callbackActivity`: starting an activity inside its own callback deadlocks on iOS 18.
    /// - Returns: The first error from `start`. The remaining activities are still started.
    private func updateActivities(
        from registeredNames: [String], to required: [ShieldActivity], callbackActivity: String?
    ) -> (any Error)? {
        // iOS reports a threshold once, so restarting the count recovers a lost report. Starting it causes a callback,
        // which must not restart it again.
        let restartsCount = callbackActivity?.hasPrefix(ShieldEvaluator.countPrefix) != true
        let retainedNames = registeredNames.filter { name in
            name == callbackActivity
                || required.contains { $0.name == name && (!restartsCount || $0.thresholds.isEmpty) }
        }
        for name in registeredNames where !retainedNames.contains(name) { screenTime.stop(activityNamed: name) }
        var firstError: (any Error)?
        for activity in required where !retainedNames.contains(activity.name) {
            do { try screenTime.start(activity) } catch { firstError = firstError ?? error }
        }
        return firstError
    }
}
