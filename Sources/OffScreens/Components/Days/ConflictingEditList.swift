import OffCore
import OffFoundation
import OffUI

/// Lists the conflicting edits of `checkIn` that other devices saved. It is usually empty.
struct ConflictingEditList: View {
    let checkIn: CheckInSnapshot?

    var body: some View {
        ForEach(checkIn?.otherEdits ?? []) { edit in
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                CheckInAnswers("Also saved for this day", edit.draft)
                ConflictResolutionButtons(id: edit.id, day: edit.day)
            }
        }
    }
}

/// The buttons that apply or discard a conflicting edit.
struct ConflictResolutionButtons: View {
    @Environment(CheckInManager.self) private var checkInManager
    @Environment(ClockManager.self) private var clock
    @Environment(\.reload) private var reload
    @State private var error: CheckInError?

    let id: OtherEdit.ID
    let day: Day

    var body: some View {
        if let error { ErrorNotice(error) }
        HStack(spacing: Theme.Space.small) {
            Button("Use this instead") { resolveConflict(.use) }.buttonStyle(.compact).accessibilityHint(day.longName)
            Button("Remove") { resolveConflict(.remove) }.buttonStyle(.quiet).accessibilityHint(day.longName)
        }
    }

    private func resolveConflict(_ resolution: CheckInManager.ConflictResolution) {
        checkInManager.resolveConflict(id, on: day, by: resolution, at: clock.currentMoment())
        error = checkInManager.error
        reload()
    }
}
