import FamilyControls
import ManagedSettings
import OffScreens
import OffShield
import SwiftUI
import UIKit

extension PhoneHost: AppPicker {
    func pickApps(titled title: String, startingWith tokens: Set<ShieldToken>) async -> Set<ShieldToken>? {
        guard let presenter = topViewController else { return nil }
        var selection = FamilyActivitySelection(includeEntireCategory: true)
        (selection.applicationTokens, selection.webDomainTokens) = (tokens.applications, tokens.webDomains)
        let (selections, continuation) = AsyncStream<Set<ShieldToken>>.makeStream()
        let sheet = UIHostingController(
            rootView: PickerSheet(title: title, selection: selection, continuation: continuation))
        presenter.present(sheet, animated: true)
        defer { sheet.dismiss(animated: true) }
        for await selectedTokens in selections { return selectedTokens }
        return nil
    }

    func label(for token: ShieldToken) -> AnyView {
        if let app = token.application { return AnyView(Label(app)) }
        return token.webDomain.map { AnyView(Label($0)) } ?? AnyView(EmptyView())
    }
}

private struct PickerSheet: View {
    let title: String
    @State var selection: FamilyActivitySelection
    let continuation: AsyncStream<Set<ShieldToken>>.Continuation

    var body: some View {
        NavigationStack {
            // The picker runs in a separate process, which is known to crash during a search.
            FamilyActivityPicker(footerText: "If the list goes blank, cancel and try again.", selection: $selection)
                .navigationTitle(title)
                .navigationBarTitleDisplayMode(.inline)
                .toolbar {
                    ToolbarItemGroup(placement: .cancellationAction) { Button("Cancel") { continuation.finish() } }
                }
                .toolbar {
                    ToolbarItemGroup(placement: .confirmationAction) { Button("Done") { continuation.yield(tokens) } }
                }
        }
        .onDisappear { continuation.finish() }
    }

    private var tokens: Set<ShieldToken> {
        Set(
            selection.applicationTokens.compactMap { ShieldToken($0) }
                + selection.webDomainTokens.compactMap { ShieldToken($0) })
    }
}
