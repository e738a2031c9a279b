import OffFoundation
import OffRules
import OffUI

/// Displays the state, description and hours of one rule.
struct RuleCard: View {
    let rule: Rule
    /// The current state, or `nil` if the rule is not yet in effect.
    let state: RuleState?
    let now: Moment
    let note: String?
    let edit: @MainActor () -> Void

    var body: some View {
        Card {
            HStack(spacing: Theme.Space.medium) {
                RuleIconTile(rule: rule, size: 44)
                VStack(alignment: .leading, spacing: 2) {
                    Text(rule.title).font(.cardTitle).heading(.h2)
                    if let state {
                        Text(state.text).font(.label).foregroundStyle(state.isClosed ? .secondaryText : .accent)
                    }
                }
                .fullWidth()
                Icon.next.image.secondaryStyle(.footnote)
            }
            Text(rule.sentence).font(.subheadline)
            if rule.boundary != .never {
                HoursBar(
                    boundary: rule.boundary, dayStart: now.dayStart,
                    now: rule.days.contains(now.day.weekday) ? now.time : nil, color: rule.appsAndSites.color
                )
                .foregroundStyle(.secondaryText)
            }
            if let note { Notice(note, kind: .caution) }
        }
        .cardAction("Edit \(rule.title)", action: edit)
    }
}
