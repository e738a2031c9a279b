import OffCore
import OffFoundation
import OffRules
import OffUI

/// Summarizes one Day, with a button that creates or edits its check-in if `card.isOpen` is true.
struct DaySummary: View {
    @Environment(MoodManager.self) private var moodManager

    let card: DayCard
    let checkIn: @MainActor () -> Void

    var body: some View {
        let mood = moodManager.findMood(on: card.day)
        let isCheckedIn = DayAnswers(day: card.day, checkIn: card.checkIn, mood: mood).isCheckedIn
        VStack(alignment: .leading, spacing: Theme.Space.medium) {
            HStack(spacing: Theme.Space.small) {
                TitleAndDetail(card.day.longName, detail: detailTexts.joined(separator: " · "))
                if card.isOpen {
                    Button(isCheckedIn ? "Edit" : "Fill in", action: checkIn)
                        .buttonStyle(.compact)
                        .fixedSize()
                        .accessibilityLabel(
                            isCheckedIn ? "Edit \(card.day.longName)" : "Fill in \(card.day.longName)")
                }
            }
            if !card.remarks.isEmpty { Text(card.remarks.joined(separator: " ")).secondaryStyle() }
            if let step = mood?.nearestLevel {
                HStack(spacing: Theme.Space.small) {
                    MoodFace(step)
                    Text("Mood: \(step.name.lowercased())").font(.subheadline)
                }
            }
            if let ratings = card.checkIn?.ratings, !ratings.isEmpty { RatingChips(ratings: ratings) }
            if let note = card.checkIn?.note, !note.trimmed.isEmpty {
                Text(note).font(.system(.callout, design: .serif).italic())
            }
            ConflictingEditList(checkIn: card.checkIn)
        }
    }

    private var detailTexts: [String] {
        let urgeText = card.checkIn?.urgeLevel.map { "urges: \($0.name.lowercased())" }
        let pausesText =
            card.pauses.isEmpty
            ? nil : "walked away from \(card.pausesResisted) of \(card.pauses.count.counting("urge"))"
        return [card.status.name, urgeText, pausesText].compactMap(\.self)
    }
}

private struct RatingChips: View {
    let ratings: Ratings

    var body: some View {
        Columns(minimum: 92, spacing: 6) {
            ForEach(Attribute.allCases, id: \.self) { attribute in
                if let rating = ratings[attribute] {
                    HStack(spacing: Theme.Space.extraSmall) {
                        Text(attribute.name).secondaryStyle(.footnote).fullWidth()
                        Text("\(rating.rawValue)").font(.label)
                    }
                    .padding(Theme.Space.small)
                    .filled(.insetFill, in: RoundedRectangle(cornerRadius: 10))
                }
            }
        }
    }
}
