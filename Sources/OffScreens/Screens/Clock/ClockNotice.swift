import OffCore
import OffUI

/// A warning displayed while the clock is earlier than the latest Day on which Off was used.
struct ClockNotice: View {
    @Environment(ClockManager.self) private var clock
    @Environment(\.reload) private var reload
    @State private var isConfirmingDeletion = false
    @State private var error: ClockError?

    var body: some View {
        if let warning = clock.warning {
            Card("Is the clock right?", color: .cautionFill) {
                switch clock.proposedCorrection {
                case .failure(let error): Text(error.localizedDescription).font(.subheadline)
                case .success(let correction): actions(for: correction, warning: warning)
                case nil: Text(warning).font(.subheadline)
                }
            }
        }
    }

    @ViewBuilder private func actions(for correction: ClockCorrection, warning: String) -> some View {
        Text(warning).font(.subheadline)
        Text("If the clock is wrong now, set it right and this goes away. If it was wrong then, say so here.")
            .font(.subheadline)
        if correction.changesRecords {
            VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
                Text("Off then makes a backup, and corrects these").font(.control)
                ForEach(correction.effects, id: \.self) { Text("• \($0)").font(.subheadline) }
            }
        }
        if let error { ErrorNotice(error) }
        Button("The clock is right now") { confirmClock(deletesFutureRecords: false) }.buttonStyle(.compact)
        if !correction.checkInDays.isEmpty {
            Button("Delete what I entered then", role: .destructive) { isConfirmingDeletion = true }
                .buttonStyle(.quiet)
                .alert("Delete what is dated after today?", isPresented: $isConfirmingDeletion) {
                    Button("Keep it", role: .cancel) {}
                    Button("Delete", role: .destructive) { confirmClock(deletesFutureRecords: true) }
                } message: {
                    Text(
                        "Those check-ins, notes, moods, use and pauses go, on all your devices. A backup is made first."
                    )
                }
        }
    }

    private func confirmClock(deletesFutureRecords: Bool) {
        error = clock.confirm(deletesFutureRecords: deletesFutureRecords) == nil ? clock.error : nil
        reload()
    }
}
