import UIKit
import WidgetKit

/// Prevents iOS from suspending Off until an operation finishes or the background time expires.
@MainActor
final class BackgroundWork {
    private var id = UIBackgroundTaskIdentifier.invalid

    static func run(_ work: @escaping @MainActor () async -> Void) {
        let backgroundTask = BackgroundWork()
        backgroundTask.id = UIApplication.shared.beginBackgroundTask(expirationHandler: { backgroundTask.end() })
        Task {
            await work()
            backgroundTask.end()
        }
    }

    private func end() {
        guard id != .invalid else { return }
        WidgetCenter.shared.reloadAllTimelines()
        UIApplication.shared.endBackgroundTask(id)
        id = .invalid
    }
}
