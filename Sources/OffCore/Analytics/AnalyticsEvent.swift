import OffFoundation
import OffStorage

/// An event that analytics can record. No case has a text or numeric payload, so none can contain user data.
package enum AnalyticsEvent: Hashable, Sendable {
    package enum Screen: String, CaseIterable, Sendable {
        case home = "home"
        case checkIn = "checkIn"
        case pause = "pause"
        case plan = "plan"
        case progress = "progress"
        case insight = "insight"
        case library = "library"
        case article = "article"
        case settings = "settings"
        case data = "data"
        case sync = "sync"
        case devices = "devices"
        case passcode = "passcode"
        case reminders = "reminders"
        case appearance = "appearance"
        case privacy = "privacy"
        case supporter = "supporter"
    }

    package enum Action: String, CaseIterable, Sendable {
        case checkInSaved = "checkInSaved"
        case planSaved = "planSaved"
        case dataExported = "dataExported"
        case dataImported = "dataImported"
        case librarySearched = "librarySearched"
        case themeChanged = "themeChanged"
        case checkoutOpened = "checkoutOpened"
    }

    case viewed(Screen)
    case did(Action)

    private static var all: [AnalyticsEvent] { Screen.allCases.map(viewed) + Action.allCases.map(did) }

    /// The stored and transmitted name, such as `Screen.home` or `Action.checkInSaved`.
    package var name: String {
        switch self {
        case .viewed(let screen): "Screen.\(screen.rawValue)"
        case .did(let action): "Action.\(action.rawValue)"
        }
    }

    package var displayText: String {
        switch self {
        case .viewed(let screen): "Opened \(screen.displayText)"
        case .did(let action): action.displayText.sentenceCased
        }
    }
}

extension AnalyticsEvent.Screen {
    package var displayText: String {
        switch self {
        case .checkIn: "the check-in"
        case .pause: "the pause"
        case .plan: "your plan"
        case .insight: "an insight"
        case .data: "your data"
        case .library: "the Library"
        case .article: "an article"
        case .devices: "Phone and devices"
        case .home, .progress, .settings, .sync, .passcode, .reminders, .appearance, .privacy, .supporter:
            rawValue.sentenceCased
        }
    }
}

extension AnalyticsEvent.Action {
    package var displayText: String {
        switch self {
        case .checkInSaved: "saved a check-in"
        case .planSaved: "saved a plan"
        case .dataExported: "exported data"
        case .dataImported: "imported a file"
        case .librarySearched: "searched the Library"
        case .themeChanged: "changed the colours"
        case .checkoutOpened: "went to the checkout"
        }
    }
}

extension AnalyticsEvent: SQLRepresentable {
    private static let byName = Dictionary(uniqueKeysWithValues: all.map { ($0.name, $0) })

    package init?(stored: String) {
        guard let event = Self.byName[stored] else { return nil }
        self = event
    }

    package var stored: String { name }
}
