import Testing
import WebUI

/// A fake browser that reads the rendered page and sends events to its controls.
@MainActor
final class Browser {
    let renderer: Renderer

    init(@ViewBuilder _ root: () -> some View) {
        renderer = Renderer(root())
    }

    var page: Page { renderer.render() }
    var html: String { page.html }

    /// The HTML with each generated class replaced by its rule, as in `class="v {gap:8px}"`.
    var htmlWithInlineStyles: String {
        page.css.split(separator: "\n").reduce(html) { html, rule in
            html.replacing(rule.dropFirst().prefix { $0 != "{" }, with: rule.drop { $0 != "{" })
        }
    }

    /// The text content, with each run of tags replaced by a space.
    var text: String {
        html.split(separator: "<").compactMap { $0.split(separator: ">").dropFirst().first }.joined(separator: " ")
    }

    /// Returns the last value of `attribute` before the first `>` that follows the start of `marker`.
    func token(_ marker: String, attribute: String = "data-on") throws -> String {
        let markerRange = try #require(html.range(of: marker), "no \(marker) in \(text)")
        let end = html[markerRange.lowerBound...].firstIndex(of: ">") ?? html.endIndex
        let start = try #require(html[..<end].range(of: "\(attribute)=\"", options: .backwards))
        return String(html[start.upperBound...].prefix { $0 != "\"" })
    }

    func tap(_ title: String) throws {
        renderer.send(try token(">\(title)<"))
        _ = page
    }

    func enter(_ value: String, in marker: String) throws {
        renderer.send(try token(marker), value: value)
        _ = page
    }
}

@MainActor
@Observable
final class Model {
    var flag = false
    var number = 0
    var text = ""
    var items = [1, 2]
    var date = Date(timeIntervalSince1970: 1_773_835_200)
    @ObservationIgnored var log: [String] = []
}

struct Counter: View {
    var name = "count"
    @State private var count = 0

    var body: some View {
        Text("\(name)=\(count)")
        Button("add \(name)") { count += 1 }
    }
}

/// A view whose content is evaluated on every pass, as a screen's `body` is.
struct ReevaluatedView<Content: View>: View {
    @ViewBuilder let content: () -> Content

    var body: some View { content() }
}

/// Yields so that pending main-actor tasks can run.
@MainActor
func yieldToPendingTasks() async {
    for _ in 0..<10 { await Task.yield() }
}
