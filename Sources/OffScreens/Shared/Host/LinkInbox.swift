import Observation

/// Stores a link that bypasses `onOpenURL`, such as a notification's, until `RootView` opens it.
@MainActor @Observable
package final class LinkInbox {
    package var link: String?

    package init() {}
}
