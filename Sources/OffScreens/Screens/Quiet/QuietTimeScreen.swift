import Foundation
import OffApp
import OffCore
import OffFoundation
import OffUI

/// Lists the quiet time durations with their end times. Tapping one starts it.
struct QuietTimeScreen: View {
    private static let durationMinutes: KeyValuePairs = [
        "30 minutes": 30, "1 hour": 60, "90 minutes": 90, "2 hours": 120, "4 hours": 240,
    ]

    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(QuietManager.self) private var quietManager
    @Environment(\.dismiss) private var dismiss
    @Environment(\.reload) private var reload
    @State private var error: QuietError?

    var body: some View {
        let now = clock.now
        Page(
            "Quiet time",
            subtitle: "Everything in your plan closes, with no passes. You can end it only in its first minute."
        ) {
            RowGroup {
                ForEach(Array(Self.durationMinutes), id: \.value) { name, minutes in
                    row(name, until: now.calendar.moment(at: now.instant + Double(minutes * 60)).time, icon: .hourglass)
                    {
                        quietManager.start(minutes: minutes, plans: planManager.timeline, at: $0)
                    }
                }
                row("The rest of the day", until: now.dayStart, icon: .moon) {
                    quietManager.start(until: $0.dayStart, plans: planManager.timeline, at: $0)
                }
            }
        }
        .actionBar(error: error) { Button("Not now") { dismiss() }.buttonStyle(.quiet) }
    }

    private func row(_ name: String, until end: ClockTime, icon: Icon, start: @escaping @MainActor (Moment) -> Bool)
        -> some View
    {
        Button {
            error = start(clock.currentMoment()) ? nil : quietManager.error
            reload()
            if error == nil { dismiss() }
        } label: {
            RowLabel(name, detail: "Until \(end.name)", icon: icon).inRowGroup()
        }
        .buttonStyle(.plain)
    }
}

struct QuietTimeScreenPreviews: PreviewProvider {
    static var previews: some View {
        QuietTimeScreen().withPreviewManagers(.firstDay).previewDisplayName("Choosing")
    }
}
