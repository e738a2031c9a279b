import OffCore
import OffUI

/// An indicator of a Day's state. Each state has a distinct shape, so that colour is not the only cue.
struct DayDot: View {
    private let state: DayState
    @ScaledMetric private var scaledSize: CGFloat
    private var isUnconfirmed = false

    init(_ state: DayState, size: CGFloat = 34) {
        self.state = state
        _scaledSize = ScaledMetric(wrappedValue: size, relativeTo: .body)
    }

    init(_ status: DayStatus, size: CGFloat) {
        self.init(status.state, size: size)
        isUnconfirmed = status.isUnconfirmed
    }

    /// The size is capped so that seven indicators fit across a card on a phone.
    private var size: CGFloat { min(scaledSize, 40) }

    var body: some View {
        Group {
            switch state {
            case _ where isUnconfirmed: ring(.accent, style: StrokeStyle(lineWidth: 2, dash: [4, 4])).overlay { dot }
            case .kept: stateIcon(.check, foreground: .onAccent, on: .accent)
            case .partly: stateIcon(.half, foreground: .caution, on: .cautionFill)
            case .broken: stateIcon(.close, foreground: .danger, on: .dangerFill)
            case .unknown: stateIcon(.question, foreground: .secondaryText, on: .insetFill)
            case .rest: stateIcon(.minus, foreground: .secondaryText, on: .insetFill)
            case .pending: ring(.accent, style: StrokeStyle(lineWidth: 2, dash: [4, 4]))
            case .upcoming: ring(.line, style: StrokeStyle(lineWidth: 1.5))
            }
        }
        .accessibilityHidden(true)
    }

    private var dot: some View { Circle().fill(.accent).frame(width: size * 0.3, height: size * 0.3) }

    private func ring(_ color: ThemeColor, style: StrokeStyle) -> some View {
        Circle().strokeBorder(color, style: style).frame(width: size, height: size)
    }

    private func stateIcon(_ icon: Icon, foreground: ThemeColor, on color: ThemeColor) -> some View {
        icon.image
            .font(.system(size: size * 0.44, weight: .semibold))
            .foregroundStyle(foreground)
            .frame(width: size, height: size)
            .filled(color, in: Circle())
    }
}
