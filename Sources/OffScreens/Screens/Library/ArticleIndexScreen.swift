import OffCore
import OffFoundation
import OffUI

/// Adds, refreshes and removes the index of additional articles.
struct ArticleIndexScreen: View {
    @Environment(ClockManager.self) private var clock
    @Environment(LibraryManager.self) private var library
    @State private var address = ""

    var body: some View {
        Page("More articles", subtitle: "Add a collection from a school, a clinic or a writer you trust.") {
            if let error = library.indexError { ErrorNotice(error) }
            if library.isFetching { ProgressView("Fetching the index") }
            Group {
                if let index = library.index { indexCard(index) } else { form }
            }
            .disabled(library.isFetching)
            Notice(
                "Its articles are kept here, to read offline. When you open the Library, Off asks for changes about "
                    + "once a day. The server sees your IP address, but not what you read or search for.")
        }
    }
}

extension ArticleIndexScreen {
    private var form: some View {
        Card {
            Field("Index address", hint: "Whoever publishes the collection can give you this.") {
                TextField("Index address", text: $address, prompt: Text("https://example.org/index.json"))
                    .keyboardType(.URL)
                    .textInputAutocapitalization(.never)
                    .autocorrectionDisabled()
                    .onSubmit(addIndex)
            }
            Button("Add the articles", action: addIndex).buttonStyle(.primary)
        }
    }

    private func indexCard(_ index: ArticleIndexSnapshot) -> some View {
        let checkedAt = clock.now.calendar.moment(at: index.checkedAt)
        let title = "\(library.indexArticleCount.counting("article")) added"
        return Card(
            title, subtitle: "Checked \(checkedAt.date.name(relativeTo: clock.now.date)) at \(checkedAt.time.name)"
        ) {
            Text(index.address.absoluteString).font(.subheadline).textSelection(.enabled)
            Button("Check for changes") { Task { await library.checkIndex() } }.buttonStyle(.primary)
            Button("Remove the collection", role: .destructive) { library.removeIndex() }.buttonStyle(.secondary)
        }
        .announcing(title)
    }

    private func addIndex() {
        Task { await library.setIndex(at: address) }
    }
}

struct ArticleIndexScreenPreviews: PreviewProvider {
    static var previews: some View {
        ArticleIndexScreen().withPreviewManagers().previewDisplayName("No index")
    }
}
