import OffCore
import OffUI

/// Edits the attribute ratings, mood and urge level. All are optional, and a second tap clears a selection.
struct RatingQuestions: View {
    @Binding var draft: CheckInDraft
    let savedMood: MoodSnapshot?

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            HStack(alignment: .firstTextBaseline) {
                Text("How did you feel?").font(.control).heading(.h2).fullWidth()
                Text("Optional").secondaryStyle(.footnote)
            }
            RatingScales(ratings: $draft.ratings)
            mood
            urgeLevelRow
        }
        .checkInSurface()
    }

    private var mood: some View {
        HStack(spacing: Theme.Space.small) {
            VStack(alignment: .leading, spacing: 0) {
                RowName("Mood")
                if let savedMood, !savedMood.isOwn, savedMood.nearestLevel == draft.mood {
                    Text("Imported").secondaryStyle(.caption2)
                }
            }
            HStack(spacing: Theme.Space.extraSmall) { ForEach(Mood.allCases, id: \.self, content: choice) }
        }
        .accessibilityElement(children: .contain)
        .accessibilityLabel("Mood")
    }

    private func choice(of mood: Mood) -> some View {
        Choice(isSelected: draft.mood == mood) {
            draft.mood.toggle(mood)
        } content: {
            VStack(spacing: 0) {
                MoodFace(mood).tint(draft.mood == mood ? ThemeColor.onAccent : .primaryText)
                Text(mood.name).font(.caption2).fixedSize()
            }
        }
    }

    private var urgeLevelRow: some View {
        VStack(alignment: .leading, spacing: Theme.Space.extraSmall) {
            RowName("Urges")
            HStack(spacing: Theme.Space.extraSmall) { ForEach(UrgeLevel.allCases, id: \.self, content: choice) }
        }
        .accessibilityElement(children: .contain)
        .accessibilityLabel("Urges")
    }

    private func choice(of level: UrgeLevel) -> some View {
        Choice(isSelected: draft.urgeLevel == level) {
            draft.urgeLevel.toggle(level)
        } content: {
            Text(level.name).font(.caption2)
        }
    }
}
