@MainActor
public protocol PreviewProvider {
    associatedtype Previews: View
    @ViewBuilder static var previews: Previews { get }
}

extension View {
    public func previewDisplayName(_ value: String?) -> some View {
        _Primitive { context in
            guard let value, let isIncluded = context.environment.previewFilter else { return context.render(self) }
            return isIncluded(value) ? context.render(self) : []
        }
    }
}

extension PreviewProvider {
    /// The display names of the previews, in order. Empty if no preview is named.
    package static var previewNames: [String] {
        var names: [String] = []
        let renderer = Renderer(
            previews.editEnvironment {
                $0.previewFilter = { name in
                    if !names.contains(name) { names.append(name) }
                    return false
                }
            })
        _ = renderer.render()
        renderer.close()
        return names
    }

    /// Returns the previews, excluding those whose display name differs from `name`.
    package static func preview(named name: String) -> AnyView {
        AnyView(previews.editEnvironment { $0.previewFilter = { $0 == name } })
    }
}
