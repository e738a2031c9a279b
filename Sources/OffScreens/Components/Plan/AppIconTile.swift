import OffFoundation
import OffRules
import OffUI

/// An app's icon on a tile of `app.adaptiveColor`. It is decorative, so display the app's name next to it.
struct AppIconTile: View {
    private let app: AppOrSite
    private let size: CGFloat

    init(_ app: AppOrSite, size: CGFloat = 28) {
        self.app = app
        self.size = size
    }

    var body: some View {
        app.icon.image
            .font(.system(size: size * 0.5))
            .foregroundStyle(.card)
            .frame(width: size, height: size)
            .background { RoundedRectangle(cornerRadius: size * 0.3).fill(app.adaptiveColor) }
    }
}

/// A rule's icon: the tiles of up to four of its apps, or a shield if it covers the whole plan.
struct RuleIconTile: View {
    private let apps: [AppOrSite]
    private let size: CGFloat

    init(apps: [AppOrSite], size: CGFloat) {
        self.apps = Array(apps.map(\.owner).uniqued.prefix(4))
        self.size = size
    }

    init(rule: Rule, size: CGFloat) { self.init(apps: rule.isWholePlan ? [] : rule.appsAndSites, size: size) }

    var body: some View {
        let quadrantSize = size / 2 - 1
        if apps.isEmpty {
            IconBadge(.shield, size: size)
        } else if apps.count == 1 {
            AppIconTile(apps[0], size: size)
        } else if apps.count == 2 {
            ZStack {
                AppIconTile(apps[0], size: size * 0.62).frame(width: size, height: size, alignment: .topLeading)
                AppIconTile(apps[1], size: size * 0.62).frame(width: size, height: size, alignment: .bottomTrailing)
            }
        } else {
            VStack(spacing: 2) {
                HStack(spacing: 2) { ForEach(apps.prefix(2), id: \.self) { AppIconTile($0, size: quadrantSize) } }
                HStack(spacing: 2) { ForEach(apps.dropFirst(2), id: \.self) { AppIconTile($0, size: quadrantSize) } }
            }
            .frame(width: size, height: size)
        }
    }
}

extension [AppOrSite] {
    /// The app's colour if all elements belong to one app, and otherwise the accent colour.
    var color: AnyShapeStyle {
        let apps = map(\.owner).uniqued
        return apps.count == 1 ? AnyShapeStyle(apps[0].adaptiveColor) : AnyShapeStyle(.accent)
    }
}
