import Foundation
import OffCore
import OffDesktop
import OffUI

struct RecipeCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(DNSManager.self) private var dns
    @Environment(GateManager.self) private var gate
    @Environment(\.fileSaver) private var fileSaver
    @State private var recipe = DNSRecipe.pihole
    @State private var fallbackPolicy = WhenUnreachable.open
    @State private var error: DNSError?

    var body: some View {
        Card("Tell your resolver") {
            Field("Your resolver") {
                Picker("Your resolver", selection: $recipe) {
                    ForEach(DNSRecipe.allCases, id: \.self) { Text($0.name).tag($0) }
                }
            }
            if recipe == .tailscale {
                Notice(DNSError.cannotFallBack.localizedDescription, kind: .caution)
            } else {
                UnreachableChoice(
                    choice: $fallbackPolicy, openDetail: "They may be slow to load meanwhile.",
                    closedDetail: "That includes your allowed hours.")
            }
            Text(recipe.steps(whenUnreachable: fallbackPolicy)).textSelection(.enabled)
            if let error { ErrorNotice(error) }
            Button("Download the lines", systemImage: Icon.download.rawValue, action: downloadConfiguration)
                .buttonStyle(.secondary)
        }
    }

    private func downloadConfiguration() {
        let names = DNSNames(gate: gate.current, at: clock.currentMoment())
        let text = dns.text(of: recipe, whenUnreachable: recipe == .tailscale ? .closed : fallbackPolicy, names: names)
        error = dns.error
        if let text { fileSaver.save(Data(text.utf8), named: recipe.fileName, mediaType: "text/plain") }
    }
}
