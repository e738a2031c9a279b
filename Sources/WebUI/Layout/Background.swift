extension View {
    public func background<V: View>(alignment: Alignment = .center, @ViewBuilder content: () -> V) -> some View {
        layered(with: content(), alignment: alignment) { element, layer in
            guard layer.children.count == 1, let fill = layer.children.first, fill.isPlainFill else {
                let box = element.wrapped(in: "div", "v layered")
                box.children = [layer, element]
                return box
            }
            let box = element.box(for: .painted)
            for name in ["background", "border-radius", "box-shadow"] { box.style(name, fill.style(name)) }
            return box
        }
    }

    public func overlay<V: View>(alignment: Alignment = .center, @ViewBuilder content: () -> V) -> some View {
        layered(with: content(), alignment: alignment) { element, layer in
            let box = element.wrapped(in: "div", "v layered")
            box.children = [element, layer]
            return box.style("border-radius", element.style("border-radius"))
        }
    }

    /// Renders `content` in a layer with the size of each element, and merges the two with `combine`.
    private func layered(
        with content: some View, alignment: Alignment,
        combine: @escaping @MainActor (_ element: Element, _ layer: Element) -> Element
    ) -> _Primitive {
        _Primitive { context in
            context.child(0).render(self).enumerated().map { index, element in
                var layerContext = context.child(index + 1)
                layerContext.axis = nil
                layerContext.proposal = .init(width: element.fixedWidth, height: element.fixedHeight)
                // The key preserves the DOM element and its focus when the layer is added or removed.
                element.key = element.key ?? layerContext.node.id
                let layerElements = layerContext.render(content)
                if layerElements.isEmpty, element.first(where: \.isControl) == nil { return element }
                return combine(element, Element("div", "z layer", layerElements).style("place-items", alignment.css))
            }
        }
    }
}
