extension View {
    public func padding(_ length: CGFloat) -> some View {
        padding(.all, length)
    }

    public func padding(_ edges: Edge.Set = .all, _ length: CGFloat? = nil) -> some View {
        func inset(_ edge: Edge.Set) -> CGFloat { edges.contains(edge) ? length ?? 16 : 0 }
        return padding(
            EdgeInsets(top: inset(.top), leading: inset(.leading), bottom: inset(.bottom), trailing: inset(.trailing)))
    }

    public func padding(_ insets: EdgeInsets) -> some View {
        let horizontal = insets.leading + insets.trailing
        let vertical = insets.top + insets.bottom
        let sides = [insets.top, insets.trailing, insets.bottom, insets.leading]
        return _Primitive { context in
            var context = context
            context.proposal.width = context.proposal.width.map { $0 - horizontal }
            context.proposal.height = context.proposal.height.map { $0 - vertical }
            return context.render(self).map { element in
                let box = element.box(for: .padded)
                box.expansionWidth = box.expansionWidth.map { $0 + horizontal }
                box.expansionHeight = box.expansionHeight.map { $0 + vertical }
                box.fixedWidth = box.fixedWidth.map { $0 + horizontal }
                box.fixedHeight = box.fixedHeight.map { $0 + vertical }
                // CSS does not allow negative padding, so negative insets become margins.
                if sides.contains(where: { $0 < 0 }) {
                    box.style("margin", sides.map { min($0, 0).px }.joined(separator: " "))
                }
                return box.style("padding", sides.map { max($0, 0).px }.joined(separator: " "))
            }
        }
    }
}
