import OffCore
import OffFoundation
import OffInsight
import OffUI

extension View {
    /// Preloads the pauses and usage of `weeks`, whatever their age, so that rendering does not query a Store.
    func preloadingWeeks(_ weeks: [Day]) -> some View { modifier(WeekPreloader(weeks: weeks)) }
}

private struct WeekPreloader: ViewModifier {
    @Environment(InsightManager.self) private var insightManager
    @Environment(UrgeManager.self) private var urgeManager
    @Environment(UsageManager.self) private var usage

    let weeks: [Day]

    func body(content: Content) -> some View {
        content
            .onChange(of: weeks, initial: true) { loadActivity() }
            .onChange(of: insightManager.revision) { loadActivity() }
    }

    private func loadActivity() {
        insightManager.loadActivity(weeks, urges: urgeManager.readPauses, usage: usage.readIntervals)
    }
}
