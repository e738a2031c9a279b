import AppIntents
import Foundation
import OffPhone

/// Queries the gate without opening Off. An automation that opened Off would trigger itself again on every return.
struct MayOpenIntent: AppIntent {
    static let title: LocalizedStringResource = "May App Open Now"
    static let description: IntentDescription? = IntentDescription(
        "Tells whether your plan, or a pass, lets an app or site open now.")

    static var parameterSummary: some ParameterSummary { Summary("May \(\.$name) open now?") }

    @Parameter(title: "App or site", description: "Such as instagram, or news.example.org")
    var name: String

    @Dependency private var app: PhoneApp

    @MainActor
    func perform() async throws -> some IntentResult & ReturnsValue<Bool> {
        do {
            return .result(value: try app.mayOpen(name))
        } catch {
            throw IntentError(message: error.localizedDescription)
        }
    }
}

/// Shortcuts displays an error's message only if it conforms to `CustomLocalizedStringResourceConvertible`.
private struct IntentError: Error, CustomLocalizedStringResourceConvertible {
    let message: String

    var localizedStringResource: LocalizedStringResource { "\(message)" }
}
