import OffRules
import OffUI

/// Asks whether a pasted URL means the whole site or only its path. It replaces the screen's main button until
/// answered.
struct SiteScopePrompt: View {
    let site: Site
    @Binding var rule: Rule
    @Binding var sites: SiteEntry

    var body: some View {
        let question = "Do you mean all of \(site.wholeSite.name), or only \(site.name)?"
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            HStack(spacing: Theme.Space.small) {
                Text(question).font(.label).fullWidth().announcing(question)
                IconButton("Leave out \(site.name)", icon: .close) { sites.drop(site) }
            }
            HStack(spacing: Theme.Space.small) {
                Button("Only this part") { sites.addPath(of: site, into: &rule) }.accessibilityHint(site.name)
                Button("The whole site") { sites.addWholeSite(of: site, into: &rule) }
                    .accessibilityHint(site.wholeSite.name)
            }
            .buttonStyle(.secondary)
        }
    }
}
