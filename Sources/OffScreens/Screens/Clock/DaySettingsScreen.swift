import Foundation
import OffCore
import OffFoundation
import OffRules
import OffUI

struct DaySettingsScreen: View {
    private static let zones = TimeZone.knownTimeZoneIdentifiers

    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(\.reload) private var reload
    @State private var rule: DayRule
    @State private var savedRule: DayRule?
    @State private var error: ClockError?

    init(rule: DayRule) { _rule = State(initialValue: rule) }

    var body: some View {
        Page("Day start and time zone", subtitle: effectiveDateText) {
            if let pending = clock.pendingDayChange {
                Card(color: .cautionFill) {
                    let start = pending.rule.dayStart.name
                    Text("From tomorrow, your day starts at \(start) in \(zoneName(pending.rule.zone)).")
                    Button("Cancel the change") { saveDayRule(clock.dayRule) }.buttonStyle(.compact)
                }
            }
            Card {
                Field(
                    "Day starts at",
                    hint:
                        "From \(ClockTime().name) to \(ClockTime(hour: 6).name). A check-in before this time belongs to the day before."
                ) {
                    ClockTimePicker("Day starts at", time: $rule.dayStart)
                }
                timeZoneField
                if let error { ErrorNotice(error) }
                if savedRule == rule { Notice("Saved.", kind: .success).announcing("Saved") }
                Button("Save") { saveDayRule(rule) }.buttonStyle(.primary)
            }
        }
        .onChange(of: rule) { error = nil }
    }

    private var effectiveDateText: String {
        planManager.timeline.isFirstDay(clock.today)
            ? "Today a change applies at once. It never moves a day that you have recorded."
            : "A change starts tomorrow, and never moves a day that you have recorded."
    }

    private var timeZoneField: some View {
        Field("Time zone", hint: "It is now \(clock.now.time.name) in \(zoneName(clock.now.zone.identifier)).") {
            Picker("Time zone", selection: $rule.zone) {
                Text("Follow this device").tag(String?.none)
                ForEach(Set(Self.zones + [rule.zone].compactMap(\.self)).sorted(), id: \.self) {
                    Text(zoneName($0)).tag(String?.some($0))
                }
            }
        }
    }

    private func zoneName(_ identifier: String?) -> String {
        identifier?.replacingOccurrences(of: "_", with: " ") ?? "this device’s time zone"
    }

    private func saveDayRule(_ newRule: DayRule) {
        guard clock.changeDayRule(to: newRule, plans: planManager.timeline) else {
            error = clock.error
            return
        }
        (rule, savedRule) = (newRule, newRule)
        reload()
    }
}

struct DaySettingsScreenPreviews: PreviewProvider {
    static var previews: some View {
        DaySettingsScreen(rule: DayRule()).withPreviewManagers().previewDisplayName("Standard")
    }
}
