import OffFoundation
import OffRules
import OffUI

/// A text field for sites above the list of added sites. Invalid input stays in the field.
struct SiteList: View {
    let name: String
    let hint: String
    let example: String
    @Binding var text: String
    @Binding var sites: [Site]
    let add: @MainActor () throws -> Void
    @State private var error: PlanError?

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Field(name, hint: hint) {
                HStack(spacing: Theme.Space.small) {
                    TextField(name, text: $text, prompt: Text(example))
                        .textInputAutocapitalization(.never)
                        .autocorrectionDisabled()
                        .onSubmit(submitSites)
                    Button("Add", action: submitSites).buttonStyle(.compact).accessibilityLabel(
                        "Add to \(name.lowercased())")
                }
            }
            if let error { ErrorNotice(error) }
            ForEach(sites, id: \.self, content: row)
        }
        .onChange(of: text) { error = nil }
    }

    private func row(for site: Site) -> some View {
        HStack(spacing: Theme.Space.small) {
            AppIconTile(.site(site))
            Text(site.name).font(.label).padding(.vertical, Theme.Space.small).fullWidth()
            IconButton("Remove \(site.name)", icon: .close) { sites.removeAll { $0 == site } }
        }
        .padding(.leading, Theme.Space.small)
        .filled(.accentFill)
    }

    private func submitSites() { error = .catching { try add() } }
}
