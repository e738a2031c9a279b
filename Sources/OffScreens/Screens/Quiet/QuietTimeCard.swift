import OffCore
import OffFoundation
import OffRules
import OffUI

/// Starts or extends a quiet time, and can end it during its first minute.
struct QuietTimeCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(QuietManager.self) private var quietManager
    @Environment(\.reload) private var reload
    @State private var isChoosing = false
    @State private var error: QuietError?

    var body: some View {
        VStack {
            if let quiet = quietManager.running(at: clock.now) {
                activeCard(quiet)
            } else {
                Button("Quiet time", systemImage: Icon.moon.rawValue) { (isChoosing, error) = (true, nil) }
                    .buttonStyle(.secondary)
            }
        }
        .sheet(isPresented: $isChoosing) { QuietTimeScreen() }
    }

    private func activeCard(_ quiet: QuietTime) -> some View {
        let end = "It runs until \(quiet.endName(at: clock.now))."
        return Card("Quiet time", subtitle: end) {
            Columns(minimum: 116, spacing: Theme.Space.small) {
                Button("Add 30 min") { extendQuietTime(byMinutes: 30) }
                Button("Add 1 hour") { extendQuietTime(byMinutes: 60) }
            }
            .buttonStyle(.secondary)
            if let error { ErrorNotice(error) }
            if quiet.canBeEnded(at: clock.now.instant) {
                EndButton(quiet: quiet) { applyChange { quietManager.end(at: $0) } }
            }
        }
        .announcing(end)
    }

    private func extendQuietTime(byMinutes minutes: Int) {
        applyChange { quietManager.extend(byMinutes: minutes, plans: planManager.timeline, at: $0) }
    }

    private func applyChange(_ action: (Moment) -> Bool) {
        error = action(clock.currentMoment()) ? nil : quietManager.error
        reload()
    }
}

/// This is a separate view, so that rendering every second stops after the first minute.
private struct EndButton: View {
    @Environment(ClockManager.self) private var clock

    let quiet: QuietTime
    let end: @MainActor () -> Void

    var body: some View {
        if quiet.canBeEnded(at: max(clock.second.instant, clock.now.instant)) {
            Button("End it, that was a mistake", action: end).buttonStyle(.quiet).frame(maxWidth: .infinity)
        }
    }
}
