/// The rendered HTML and CSS of the whole interface.
package struct Page: Equatable, Sendable {
    /// The inner HTML of the document's root element.
    package var html = ""
    /// The CSS rules for the generated classes in `html`, one per line.
    package var css = ""
    package var title: String?
    /// The number of pushes and presentations, each of which is a history entry.
    package var depth = 0

    package static let empty = Page()

    /// The static assets by relative path: `webui.css` and the modules in `script/`, whose entry point is `session.js`.
    package static var files: [(path: String, content: Data)] {
        Assets.names.filter { $0.hasSuffix(".css") || $0.hasSuffix(".js") }.map { ($0, Assets.data($0) ?? Data()) }
    }
}

extension Page {
    @MainActor
    init(_ pass: RenderPass) {
        // Layers under a full-screen cover are invisible and not interactive, so they are omitted.
        let visible = pass.layers.dropFirst(pass.layers.lastIndex { $0.kind == .cover } ?? 0)
        var writer = HTMLWriter()
        for layer in visible {
            guard let element = layer.element else { continue }
            if let scheme = pass.colorScheme { element.style("color-scheme", scheme == .dark ? "dark" : "light") }
            writer.write(element)
        }
        self.init(
            html: writer.html, css: writer.styleSheet.css, title: pass.layers.compactMap(\.title).last,
            depth: pass.backActions.count)
    }
}
