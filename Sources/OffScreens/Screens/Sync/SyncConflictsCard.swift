import OffCore
import OffFoundation
import OffUI

/// Lists check-ins edited concurrently on two devices, with the current version next to the superseded one.
struct SyncConflictsCard: View {
    @Environment(CheckInManager.self) private var checkIns
    @Environment(ClockManager.self) private var clock

    let conflicts: [ConflictingCheckIn]

    var body: some View {
        Card("Edited on two devices", subtitle: "The later answer counts. The other is kept until you remove it.") {
            ForEach(conflicts, content: comparison)
        }
    }

    private func comparison(_ conflict: ConflictingCheckIn) -> some View {
        let day = conflict.checkIn.day
        return VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(day.longName).font(.control).heading(.h3)
            Columns(minimum: 240, spacing: Theme.Space.small) {
                CheckInAnswers("Counts now", checkIns.checkIn(on: day)?.draft ?? CheckInDraft(), color: .accentFill)
                VStack(alignment: .leading, spacing: Theme.Space.small) {
                    CheckInAnswers(
                        "From \(conflict.device), \(conflict.checkIn.updatedAt.formatPastTime(relativeTo: clock.now))",
                        conflict.checkIn.draft)
                    ConflictResolutionButtons(id: conflict.id, day: day)
                }
            }
        }
    }
}
