public struct ToolbarPlacement: Sendable {
    fileprivate let isTabBar: Bool

    public static let navigationBar = ToolbarPlacement(isTabBar: false)
    public static let tabBar = ToolbarPlacement(isTabBar: true)
}

public struct NavigationBarItem {
    public enum TitleDisplayMode: Sendable {
        case inline
    }
}

public struct ToolbarDefaultItemKind: Sendable {
    public static let title = ToolbarDefaultItemKind()
}

public enum Visibility: Sendable {
    case hidden
}

extension View {
    /// A no-op, because the web navigation bar already omits the title of a screen with a heading.
    public func toolbar(removing defaultItemKind: ToolbarDefaultItemKind?) -> some View { self }

    /// A no-op. It is used on the root of a stack, which has no navigation bar in a browser.
    public func toolbarVisibility(_ visibility: Visibility, for bars: ToolbarPlacement...) -> some View { self }

    public func toolbarBackground<S: ShapeStyle>(_ style: S, for bars: ToolbarPlacement...) -> some View {
        visiting { context in
            let color = ResolvedPaint(style, in: context.environment).color
            if bars.contains(where: \.isTabBar) { context.screen.layer.tabBarBackground = color }
            if !bars.allSatisfy(\.isTabBar) { context.screen.layer.navigationBarBackground = color }
        }
    }

    /// A no-op, because a browser always displays the title inline.
    public func navigationBarTitleDisplayMode(_ displayMode: NavigationBarItem.TitleDisplayMode) -> some View { self }
}
