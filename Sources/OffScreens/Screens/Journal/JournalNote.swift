import OffCore
import OffFoundation
import OffUI

/// Displays one note under its Day, with an edit button while the Day is open.
struct JournalNote: View {
    @Environment(AppState.self) private var appState
    @Environment(ClockManager.self) private var clock

    let entry: JournalEntry

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            if let conflictingEdit = entry.other {
                CheckInAnswers("Also saved for \(entry.day.longName)", conflictingEdit.draft)
                ConflictResolutionButtons(id: conflictingEdit.id, day: conflictingEdit.day)
            } else {
                heading
                Text(entry.note.trimmed).font(.system(.body, design: .serif)).textSelection(.enabled)
            }
        }
        .fullWidth()
        .padding(Theme.Space.regular)
    }

    private var heading: some View {
        HStack(spacing: Theme.Space.small) {
            if let mood = entry.mood?.nearestLevel { MoodFace(mood) }
            VStack(alignment: .leading, spacing: 0) {
                Text(entry.day.longName).font(.label).heading(.h3)
                if let mood = entry.mood?.nearestLevel {
                    Text("Mood: \(mood.name.lowercased())").secondaryStyle(.footnote)
                }
            }
            .fullWidth()
            if CheckInManager.openDays(today: clock.today).contains(entry.day) {
                IconButton("Edit \(entry.day.longName)", icon: .pencil) { appState.startCheckIn(on: entry.day) }
            }
        }
    }
}
