import OffRules
import OffUI

/// Edits the apps and custom sites of `rule`.
struct AppChooser: View {
    @Binding var rule: Rule
    /// The screen owns this state, so that its main button can add typed sites and it can show a `SiteScopePrompt`.
    @Binding var sites: SiteEntry

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.regular) {
            Columns(minimum: 124, spacing: 6) { ForEach(SocialApp.allCases, id: \.self, content: choice) }
            SiteList(
                name: "Other sites", hint: "Type or paste one or several.", example: "news.example.org",
                text: $sites.text, sites: $rule.sites
            ) {
                try sites.add(to: &rule)
            }
        }
    }

    private func choice(_ app: SocialApp) -> some View {
        let isSelected = rule.apps.contains(app)
        return Choice(isSelected: isSelected, action: { rule.toggle(app) }) {
            HStack(spacing: Theme.Space.small) {
                AppIconTile(.app(app)).overlay {
                    RoundedRectangle(cornerRadius: 8).stroke(.card, lineWidth: isSelected ? 1.5 : 0)
                }
                Text(app.name).multilineTextAlignment(.leading).fullWidth()
            }
            .padding(.leading, Theme.Space.small)
        }
    }
}
