import OffCore
import OffUI

extension View {
    /// Records an analytics event when `screen` appears. Does nothing without consent.
    func trackScreenView(_ screen: AnalyticsEvent.Screen) -> some View {
        modifier(ScreenTrackingModifier(screen: screen))
    }
}

private struct ScreenTrackingModifier: ViewModifier {
    let screen: AnalyticsEvent.Screen

    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?

    func body(content: Content) -> some View {
        content.onAppear { analytics?.record(.viewed(screen)) }
    }
}
