public enum ContentMode: Sendable {
    case fit
}

extension View {
    public func frame(width: CGFloat? = nil, height: CGFloat? = nil, alignment: Alignment = .center) -> some View {
        _Primitive { context in
            var context = context
            context.proposal.width = width ?? context.proposal.width
            context.proposal.height = height ?? context.proposal.height
            return context.render(self).map { element in
                let fillsFrame = element.isPlainFill && element.fixedWidth == nil
                let frame = fillsFrame ? element : element.framed(alignment)
                frame.isPlainFill = false
                if let width {
                    frame.style("width", width.px).style("min-width", width.px)
                    frame.fixedWidth = width
                    frame.expansionWidth = nil
                }
                if let height {
                    frame.style("height", height.px)
                    frame.fixedHeight = height
                    frame.expansionHeight = nil
                    frame.scrolls = false
                }
                return frame
            }
        }
    }

    public func frame(
        minWidth: CGFloat? = nil, maxWidth: CGFloat? = nil, minHeight: CGFloat? = nil, maxHeight: CGFloat? = nil,
        alignment: Alignment = .center
    ) -> some View {
        _Primitive { context in
            var context = context
            if let maxHeight, maxHeight.isFinite { context.proposal.maxHeight = maxHeight }
            let onlyWidens = maxWidth == .infinity && minWidth == nil && minHeight == nil && maxHeight == nil
            return context.render(self).map { element in
                if onlyWidens, element.canWiden(alignment.horizontal) { return element.expanding(height: false) }
                let frame = element.framed(alignment).style("min-width", minWidth?.px).style(
                    "min-height", minHeight?.px)
                frame.minHeight = minHeight
                frame.expansionWidth = maxWidth ?? frame.expansionWidth
                frame.expansionHeight = maxHeight ?? frame.expansionHeight
                if minWidth != nil || maxWidth != nil { frame.fixedWidth = nil }
                if minHeight != nil || maxHeight != nil { frame.fixedHeight = nil }
                return frame
            }
        }
    }

    public func aspectRatio(_ aspectRatio: CGFloat, contentMode: ContentMode) -> some View {
        _Primitive { context in
            var childContext = context
            let heightLimit = context.proposal.height ?? context.proposal.maxHeight ?? .infinity
            let widthLimit = min(context.proposal.width ?? .infinity, heightLimit * aspectRatio)
            let width = context.proposal.width == nil ? nil : widthLimit
            childContext.proposal = .init(width: width, height: width.map { $0 / aspectRatio })
            childContext.environment[stored: AspectRatio.self] = AspectRatio(value: aspectRatio)
            return childContext.render(self).map { element in
                let frame = element.framed(.center).style("aspect-ratio", aspectRatio.css)
                frame.expansionWidth = min(frame.expansionWidth ?? .infinity, widthLimit)
                frame.expansionHeight = nil
                return frame
            }
        }
    }

    public func fixedSize() -> some View {
        fixedSize(horizontal: true, vertical: true)
    }

    public func fixedSize(horizontal: Bool, vertical: Bool) -> some View {
        editElements { element in
            if vertical { element.expansionHeight = nil }
            if horizontal, element.fixedWidth == nil {
                element.expansionWidth = nil
                element.style("width", "max-content").style("max-width", "none").style("flex-shrink", "0")
            }
        }
    }
}

/// The width-to-height ratio for drawing a shape of unknown size.
struct AspectRatio {
    let value: CGFloat
}

extension Element {
    /// Whether expanding this stack to full width gives the same layout as wrapping it in a full-width frame.
    fileprivate func canWiden(_ alignment: HorizontalAlignment) -> Bool {
        guard isLayoutOnly, stage <= .padded, fixedWidth == nil, style("width") == nil, style("margin") == nil else {
            return false
        }
        if let expansionWidth { return expansionWidth == .infinity && ["v", "h", "g"].contains(classes) }
        return classes == "v" && (style("align-items") ?? "center") == alignment.css
    }

    fileprivate func framed(_ alignment: Alignment) -> Element {
        let frame = wrapped(in: "div", "v frame")
        frame.stage = .framed
        if alignment.horizontal != .center { frame.style("align-items", alignment.horizontal.css) }
        if alignment.vertical != .center {
            frame.style("justify-content", alignment.vertical == .bottom ? "end" : "start")
        }
        return frame
    }
}
