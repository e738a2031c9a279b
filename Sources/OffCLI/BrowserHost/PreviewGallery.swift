import OffScreens
import OffServer
import WebUI

/// Serves `/gallery`, which lists every SwiftUI preview and renders each one in its own tab.
@MainActor
enum PreviewGallery {
    /// Returns the gallery routes, or an empty array in a production build.
    static func routes(on tabs: TabHost) -> [Route] {
        #if DEBUG || DEV || MOCK
            tabs.pages(at: ["/gallery"]) { tab in
                let query = tab.request.query
                guard let provider = Gallery.providers.first(where: { "\($0)" == query["provider"] }) else {
                    return GalleryIndex(address: tab.url).hosted(in: tab)
                }
                return provider.preview(named: query["name"] ?? "").hosted(in: tab)
            }
        #else
            []
        #endif
    }
}

private struct GalleryIndex: View {
    private struct Entry {
        let provider: String
        let names: [String]
    }

    let address: URL?
    private let entries = Gallery.providers.map { Entry(provider: "\($0)", names: $0.previewNames) }

    var body: some View {
        ScrollView {
            VStack(alignment: .leading, spacing: 24) {
                Text("Gallery").font(.system(.largeTitle, design: .serif)).accessibilityHeading(.h1)
                LazyVGrid(columns: [GridItem(.adaptive(minimum: 280), alignment: .topLeading)], spacing: 24) {
                    ForEach(entries, id: \.provider, content: linkList)
                }
            }
            .padding(24)
        }
        .navigationTitle("Gallery")
    }

    private func linkList(for entry: Entry) -> some View {
        VStack(alignment: .leading, spacing: 0) {
            Text(entry.provider).font(.headline).accessibilityHeading(.h2)
            ForEach(entry.names.isEmpty ? ["Preview"] : entry.names, id: \.self) { name in
                if let url = url(provider: entry.provider, name: name) { Link(name, destination: url) }
            }
        }
    }

    private func url(provider: String, name: String) -> URL? {
        let escapedName = name.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? ""
        return URL(string: "/gallery?provider=\(provider)&name=\(escapedName)", relativeTo: address)
    }
}
