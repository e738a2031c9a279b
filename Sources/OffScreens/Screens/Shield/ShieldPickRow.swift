import OffCore
import OffRules
import OffShield
import OffUI

/// Displays one app or site in the plan, with the Screen Time tokens selected for it.
struct ShieldPickRow: View {
    @Environment(ClockManager.self) private var clock
    @Environment(PlanManager.self) private var planManager
    @Environment(\.appPicker) private var picker
    @Environment(\.reload) private var reload
    @State private var error: ShieldError?

    let shield: ShieldManager
    let entry: ShieldCoverage.Entry

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            HStack(spacing: Theme.Space.medium) {
                AppIconTile(entry.app, size: 40)
                TitleAndDetail(entry.app.name, detail: statusText)
                Button(buttonTitle) { Task { await presentPicker() } }
                    .buttonStyle(entry.isCovered ? .quiet : .compact)
                    .fixedSize()
                    .accessibilityLabel("\(buttonTitle) \(entry.app.name)")
            }
            if let pick = entry.pick {
                ForEach(pick.tokens, id: \.self) { picker.label(for: $0).secondaryStyle().padding(.leading, 52) }
                if entry.hasFeedsOnlyRule {
                    Toggle(
                        "Shield all of \(entry.app.name) when its feeds are closed",
                        isOn: Binding(get: { pick.coversFeeds }, set: { saveSelection(tokens, coversFeeds: $0) })
                    )
                    .font(.subheadline)
                    .padding(.leading, 52)
                }
            }
            if let error { ErrorNotice(error) }
        }
    }

    private var tokens: Set<ShieldToken> { Set(entry.pick?.tokens ?? []) }
    private var buttonTitle: String { entry.pick == nil ? "Pick" : "Change" }

    private var statusText: String {
        if entry.hasExpiringPick { return "What you picked before holds until the day ends." }
        if entry.isFiltered { return "The web filter closes it, with no pause and no private browsing." }
        return entry.pick == nil ? "It stays open until you pick it." : "It follows your plan."
    }

    private func presentPicker() async {
        guard let selectedTokens = await picker.pickApps(titled: "Pick \(entry.app.name)", startingWith: tokens),
            selectedTokens != tokens
        else { return }
        saveSelection(selectedTokens, coversFeeds: entry.pick?.coversFeeds ?? false)
    }

    private func saveSelection(_ tokens: Set<ShieldToken>, coversFeeds: Bool) {
        shield.pick(
            tokens, for: entry.app, coversFeeds: coversFeeds, plans: planManager.timeline, at: clock.currentMoment())
        error = shield.error
        reload()
    }
}
