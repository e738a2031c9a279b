import OffCore
import OffUI

/// A thumbnail of the Home screen in the colours of `theme`.
struct ThemeSample: View {
    let theme: ColorTheme

    var body: some View {
        VStack(spacing: 6) {
            VStack(alignment: .leading, spacing: 5) {
                Capsule().fill(.onHero).frame(width: 44, height: 6)
                Capsule().fill(.onHero.opacity(0.5)).frame(width: 28, height: 4)
            }
            .fullWidth()
            .padding(Theme.Space.medium)
            .filled(.hero, in: RoundedRectangle(cornerRadius: 9))
            HStack(spacing: Theme.Space.extraSmall) {
                ForEach(0..<5) { Circle().fill($0 < 3 ? .accent : .line).frame(width: 9, height: 9) }
            }
            .frame(maxWidth: .infinity, minHeight: 26)
            .filled(.card, in: RoundedRectangle(cornerRadius: 9))
            Capsule().fill(.accent).frame(height: 12)
        }
        .padding(10)
        .filled(.pageBackground)
        .environment(\.palette, Palette.of(theme))
        .accessibilityHidden(true)
    }
}
