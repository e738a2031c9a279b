import OffRules
import OffUI

/// Lists the search and links that remain allowed in an app whose feed is blocked.
struct AllowedLinksCard: View {
    @State private var query = ""

    let app: AppOrSite
    let allowedLinks: AllowedLinks
    let openAddress: @MainActor (String) -> Void

    var body: some View {
        Card("Came for something else?", subtitle: "These parts of \(app.name) are open.") {
            if allowedLinks.search != nil {
                HStack(spacing: Theme.Space.small) {
                    TextField("Search \(app.name)", text: $query)
                        .textFieldStyle(.roundedBorder)
                        .privacySensitive()
                        .onSubmit(submitSearch)
                    Button("Search", action: submitSearch).buttonStyle(.compact).fixedSize()
                }
            }
            if !allowedLinks.links.isEmpty {
                Columns(minimum: 168, spacing: Theme.Space.small) {
                    ForEach(allowedLinks.links, id: \.self) { link in
                        Button(link.title) { openAddress(link.address) }.buttonStyle(.secondary)
                    }
                }
            }
        }
        .multilineTextAlignment(.leading)
    }

    private func submitSearch() {
        if let address = allowedLinks.address(searching: query) { openAddress(address) }
    }
}
