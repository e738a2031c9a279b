import OffFoundation
import OffShield

/// A part of the plan that an iPhone cannot enforce as specified.
package struct ShieldGap: Identifiable, Equatable, Sendable {
    package enum Kind: Sendable {
        case notPicked, tooManySites, feeds, paths, exceptions, minutesOfSites, opens, pauseFirst, suggestions
    }

    package let kind: Kind
    /// The names of the affected apps, sites or rules.
    package let names: [String]

    package var id: Kind { kind }

    package var title: String {
        switch kind {
        case .notPicked: "Not picked: \(list)"
        case .tooManySites: "Not blocked: \(list)"
        case .feeds: "Feeds stay open: \(list)"
        case .paths: "Not blocked by itself: \(list)"
        case .exceptions: "No exception for \(list)"
        case .minutesOfSites: "Minutes are not counted: \(list)"
        case .opens: "Opens are not counted: \(list)"
        case .pauseFirst: "The pause comes by the clock: \(list)"
        case .suggestions: "Suggestions stay: \(list)"
        }
    }

    package var detail: String {
        switch kind {
        case .notPicked: "An app stays open until you pick it. If it is not on this iPhone, pick its site."
        case .tooManySites: "iOS filters \(Shields.limit) sites at most. Pick the others to shield them."
        case .feeds: "A shield covers a whole app. You can choose to shield it whole."
        case .paths: "iOS blocks whole apps and sites, never a part of one."
        case .exceptions: "It closes with the rest of its app or site."
        case .minutesOfSites: "iOS counts only what you have picked."
        case .opens: "iOS does not tell Off when an app opens."
        case .pauseFirst:
            "iOS does not tell Off when you leave an app, so going on opens it for \(ShieldTable.pauseConfirmationMinutes) minutes."
        case .suggestions: "Off cannot change what another app shows."
        }
    }

    private var list: String {
        (names.count > 6 ? names.prefix(5) + ["\(names.count - 5) more"] : names).listed()
    }
}
