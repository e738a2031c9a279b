import Foundation

extension Duration {
    /// Sleeps on a thread instead of with `Task.sleep`, whose timer never fires under `faketime`.
    package func sleepOnThread() async throws {
        var remaining = self
        while remaining > .zero {
            try Task.checkCancellation()
            let step = min(remaining, .milliseconds(100))
            await withCheckedContinuation { continuation in
                DispatchQueue.global().async {
                    usleep(useconds_t(step / .microseconds(1)))
                    continuation.resume()
                }
            }
            remaining -= step
        }
    }
}
