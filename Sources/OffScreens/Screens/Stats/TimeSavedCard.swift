import OffCore
import OffDesktop
import OffFoundation
import OffUI

/// Displays the time saved, or the data needed to compute it. Without imported history, the user can enter an estimate.
struct TimeSavedCard: View {
    private static let estimateOptionsMinutes = [15, 30, 45, 60, 90, 120, 150, 180, 240, 300, 360, 480]
    private static let outdatedEstimateText =
        "Your estimate includes apps that have left your plan. Give a new one for the apps that it has now."

    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(StatsManager.self) private var stats
    @Environment(WatchManager.self) private var watch
    @Environment(\.reload) private var reload
    @State private var isEstimating = false
    @State private var error: WatchError?

    var body: some View {
        if let timeSaved = stats.timeWonBack {
            Card(color: .hero) {
                VStack(alignment: .leading, spacing: 6) {
                    Eyebrow("Your time")
                    Text(timeSaved.headline).font(.headlineTitle).heading(.h2)
                    Text(timeSaved.detail).font(.subheadline)
                    Text(timeSaved.basisText).font(.footnote)
                    if timeSaved.basis == .stated, isEstimateOutdated {
                        Text(Self.outdatedEstimateText).font(.footnote)
                    }
                }
                if timeSaved.basis == .stated {
                    Button(isEstimating ? "Done" : "Change your estimate") { isEstimating.toggle() }
                        .buttonStyle(.plain)
                        .font(.label)
                        .frame(minHeight: 24)
                }
            }
            .foregroundStyle(.onHero)
            if isEstimating, timeSaved.basis == .stated { Card { estimatePicker } }
        } else {
            Card("Time won back", subtitle: missingDataText) { if hasMeasured { estimatePicker } }
        }
    }

    private var hasMeasured: Bool { watch.usageSummaries.contains { $0.isWhole && $0.day < clock.today } }

    private var isEstimateOutdated: Bool {
        watch.usageEstimate?.isMeasurable(on: clock.today, plans: planManager.timeline) == false
    }

    /// `nil` for an outdated estimate, so that the same number can be selected again for the current plan.
    private var selectedMinutes: Int? { isEstimateOutdated ? nil : watch.usageEstimate?.minutesPerDay }

    private var missingDataText: String {
        guard hasMeasured else { return "It appears here once Off has measured a whole day of your use." }
        guard !isEstimateOutdated else { return Self.outdatedEstimateText }
        return watch.usageEstimate == nil
            ? "Off needs something to compare with. Import your browser’s history in Settings, or give your best guess."
            : "It appears here once Off has measured a whole day and your check-in agrees with the measurement."
    }

    @ViewBuilder private var estimatePicker: some View {
        Field(
            "Before your plan, how long did you spend each day?",
            hint: "Count the apps in your plan, on the devices that Off measures."
        ) {
            Picker("Before your plan, how long did you spend each day?", selection: estimatedMinutes) {
                Text("I don’t know").tag(0)
                ForEach(Set(Self.estimateOptionsMinutes + [selectedMinutes ?? 15]).sorted(), id: \.self) {
                    Text(Double($0).durationText).tag($0)
                }
            }
        }
        if let error { ErrorNotice(error) }
    }

    private var estimatedMinutes: Binding<Int> {
        Binding(
            get: { selectedMinutes ?? 0 },
            set: {
                watch.setEarlierMinutes($0 == 0 ? nil : $0, plans: planManager.timeline, at: clock.currentMoment())
                (error, isEstimating) = (watch.error, true)
                reload()
            })
    }
}
