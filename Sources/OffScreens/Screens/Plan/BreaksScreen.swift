import OffApp
import OffCore
import OffFoundation
import OffRules
import OffUI

struct BreaksScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(\.reload) private var reload
    @State private var from: Day
    @State private var through: Day
    @State private var error: PlanError?

    init(today: Day) {
        _from = State(initialValue: today + 1)
        _through = State(initialValue: today + 7)
    }

    var body: some View {
        Page("Breaks", subtitle: "During a break everything is open, and your streak waits for you.") {
            Card("Plan a break", subtitle: "It can start tomorrow at the earliest, and you can end it at any time.") {
                Columns(minimum: 150) {
                    Field("First day") { DayPicker("First day", day: $from) }
                    Field("Last day") { DayPicker("Last day", day: $through) }
                }
                if let error { ErrorNotice(error) }
                Button("Add the break") { applyChange { planManager.addBreak(from: from, through: through, at: $0) } }
                    .buttonStyle(.primary)
            }
            Card("Your breaks") {
                if planManager.breaks.isEmpty {
                    EmptyState(
                        "No breaks yet", message: "Add one above before a holiday, and it will appear here.",
                        icon: .leaf)
                }
                ForEach(planManager.breaks.reversed(), content: row)
            }
        }
        .onChange(of: [from, through]) { error = nil }
    }

    private func row(for planBreak: BreakSnapshot) -> some View {
        let dates = "\(planBreak.from.shortName) to \(planBreak.through.shortName) \(planBreak.through.month.year)"
        let hasStarted = planBreak.from <= clock.today
        return HStack(spacing: Theme.Space.medium) {
            IconBadge(.leaf)
            TitleAndDetail(dates, detail: (planBreak.through - planBreak.from + 1).counting("day"))
            if planBreak.through >= clock.today {
                Button(hasStarted ? "End now" : "Remove") {
                    applyChange { planManager.endBreak(id: planBreak.id, at: $0) }
                }
                .buttonStyle(.compact)
                .fixedSize()
                .accessibilityHint(dates)
            }
        }
    }

    private func applyChange(_ action: (Moment) -> Bool) {
        error = action(clock.currentMoment()) ? nil : planManager.error
        reload()
    }
}

struct BreaksScreenPreviews: PreviewProvider {
    static var previews: some View {
        BreaksScreen(today: PreviewContainer.today).withPreviewManagers().previewDisplayName("None")
        BreaksScreen(today: PreviewContainer.today).withPreviewManagers(.onABreak).previewDisplayName("On a break")
    }
}
