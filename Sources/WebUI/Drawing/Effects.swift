extension View {
    public func opacity(_ opacity: Double) -> some View {
        mapElements { element, _ in
            let box = (element.style("opacity") == nil ? element : element.wrapped()).box(for: .effects)
            // This has no visual effect, but without it axe computes the contrast against the wrong background.
            box.style("position", "relative")
            // As in SwiftUI, a view with zero opacity is not interactive.
            return box.style("opacity", opacity.css).style("visibility", opacity > 0 ? nil : "hidden")
        }
    }

    public func clipShape<S: Shape>(_ shape: S) -> some View {
        mapElements { element, _ in
            let box = (element.style("border-radius") == nil ? element : element.wrapped()).box(for: .clipped)
            switch shape._outline {
            case .rounded(let radius):
                return box.style("border-radius", radius.px).style("overflow", box.scrolls ? nil : "clip")
            case .circle:
                return box.style("clip-path", "circle(closest-side)")
            case .arc, .path:
                let points = shape.path(in: CGRect(x: 0, y: 0, width: 100, height: 100)).polylines.joined()
                return box.style(
                    "clip-path", "polygon(\(points.map { "\($0.x.css)% \($0.y.css)%" }.joined(separator: ",")))")
            }
        }
    }

    public func shadow(
        color: Color = Color(white: 0, opacity: 0.33), radius: CGFloat, x: CGFloat = 0, y: CGFloat = 0
    ) -> some View {
        mapElements { element, _ in
            let offset = "\(x.px) \(y.px)"
            // `box-shadow` is much cheaper to paint than a `drop-shadow` filter.
            if element.style("background") != nil, element.style("box-shadow") == nil, element.style("clip-path") == nil
            {
                return element.style("box-shadow", "\(offset) \((radius * 2).px) \(color.hex)")
            }
            return element.wrapped().box(for: .effects).style(
                "filter", "drop-shadow(\(offset) \(radius.px) \(color.hex))")
        }
    }

    public func offset(x: CGFloat = 0, y: CGFloat = 0) -> some View {
        transformed("translate(\(x.px),\(y.px))", anchor: .center)
    }

    public func scaleEffect(_ s: CGFloat, anchor: UnitPoint = .center) -> some View {
        transformed("scale(\(s.css))", anchor: anchor)
    }

    public func scaleEffect(x: CGFloat = 1, y: CGFloat = 1, anchor: UnitPoint = .center) -> some View {
        transformed("scale(\(x.css),\(y.css))", anchor: anchor)
    }

    public func rotationEffect(_ angle: Angle, anchor: UnitPoint = .center) -> some View {
        transformed("rotate(\(angle.degrees.css)deg)", anchor: anchor)
    }

    private func transformed(_ transform: String, anchor: UnitPoint) -> _Primitive {
        mapElements { element, _ in
            (element.style("transform") == nil ? element : element.wrapped()).box(for: .effects)
                .style("transform", transform)
                .style("transform-origin", anchor == .center ? nil : "\(anchor.x.percent) \(anchor.y.percent)")
        }
    }
}
