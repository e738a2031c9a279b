// SwiftUI re-exports these modules, and screens that import only SwiftUI depend on that.
@_exported import Foundation
@_exported import Observation

#if canImport(CoreGraphics)
    @_exported import CoreGraphics
#endif

@MainActor
public protocol View {
    associatedtype Body: View
    @ViewBuilder var body: Body { get }
}

extension Never: View {
    public var body: Never { fatalError("There is no value of type Never.") }
}

/// A view with no `body`, defined by a function from a `Context` to elements.
///
/// All built-in views and modifiers reduce to this type. Screens therefore have shallow types, which compile quickly
/// and need little metadata at launch.
public struct _Primitive: View {
    let render: @MainActor (Context) -> [Element]

    init(_ render: @escaping @MainActor (Context) -> [Element]) {
        self.render = render
    }

    public var body: Never { fatalError("A primitive view is rendered without asking for its body.") }
}

extension View {
    /// Applies `transform` to each element of this view, so a modifier on a `Group` affects every member.
    func mapElements(_ transform: @escaping @MainActor (Element, Context) -> Element) -> _Primitive {
        _Primitive { context in context.render(self).map { transform($0, context) } }
    }

    func editElements(_ edit: @escaping @MainActor (Element) -> Void) -> _Primitive {
        mapElements { element, _ in
            edit(element)
            return element
        }
    }

    func editEnvironment(_ edit: @escaping @MainActor (inout EnvironmentValues) -> Void) -> _Primitive {
        _Primitive { context in
            var context = context
            edit(&context.environment)
            return context.render(self)
        }
    }

    /// Calls `visit` with a dedicated node, in which it may store state, and then renders this view unchanged.
    func visiting(_ visit: @escaping @MainActor (Context) -> Void) -> _Primitive {
        _Primitive { context in
            visit(context)
            return context.child(0).render(self)
        }
    }
}
