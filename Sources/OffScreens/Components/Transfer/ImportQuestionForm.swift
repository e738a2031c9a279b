import Foundation
import OffCore
import OffFoundation
import OffTransfer
import OffUI

/// Asks the user to resolve an ambiguity in the file. No option is preselected, so that an import never guesses.
struct ImportQuestionForm: View {
    private static let maximumMoodCount = 40

    @Environment(ClockManager.self) private var clock
    @Environment(TransferManager.self) private var transfer
    @State private var answers = ImportAnswers()

    let question: ImportQuestion

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.regular) {
            switch question {
            case .habit(let habits): habitPicker(among: habits)
            case .moodLevels(let names): moodLevelPicker(of: Array(names.prefix(Self.maximumMoodCount)))
            case .date(_, let text, let days): datePicker(of: text, among: days)
            case .zone(_, let text, let zones): zone(of: text, among: zones)
            case .encoding(let error): encodingPicker(after: error)
            }
            Button("Cancel", action: transfer.cancel).buttonStyle(.quiet).frame(maxWidth: .infinity)
        }
    }
}

extension ImportQuestionForm {
    @ViewBuilder private func habitPicker(among habits: [Habit]) -> some View {
        questionHeading("Which habit was about social media?", "Its days before your first plan become check-ins.")
        VStack(spacing: Theme.Space.small) {
            ForEach(habits, id: \.name) { habit in
                OptionRow(
                    title: habit.name, detail: habit.marks?.count.counting("day") ?? "Counts an amount", icon: .flame,
                    isSelected: answers.habit == habit.name
                ) { answers.habit = habit.name }
            }
        }
        continueButton(isAnswered: answers.habit != nil)
    }

    @ViewBuilder private func moodLevelPicker(of names: [String]) -> some View {
        questionHeading(
            "How good is each of these moods?", "1 is the worst and 5 the best. The file has only their names.")
        ForEach(names, id: \.self) { name in
            VStack(alignment: .leading, spacing: 6) {
                Text(name).font(.label)
                HStack(spacing: Theme.Space.extraSmall) {
                    ForEach(Array(MoodEntry.levels), id: \.self) { level in
                        Choice("\(level)", isSelected: answers[mood: name] == level) { answers[mood: name] = level }
                            .accessibilityLabel("\(name) \(level)")
                    }
                }
            }
        }
        continueButton(isAnswered: names.allSatisfy { answers[mood: $0] != nil })
    }

    @ViewBuilder private func datePicker(of text: String, among days: [Day]) -> some View {
        questionHeading("Which day is \(text.quoted)?", "The file’s other dates are then read the same way.")
        VStack(spacing: Theme.Space.small) {
            ForEach(days, id: \.self) { day in
                OptionRow(
                    title: day.nameWithYear, detail: day.weekday.name, icon: .calendar,
                    isSelected: answers.days == [day]
                ) { answers.days = [day] }
            }
        }
        continueButton(isAnswered: days.contains(where: answers.days.contains))
    }

    @ViewBuilder private func zone(of text: String, among identifiers: [String]) -> some View {
        questionHeading(
            "Which time zone is this file in?",
            "It has times such as \(text.quoted). Choose the zone that you were in when you asked for the export.")
        VStack(spacing: Theme.Space.small) {
            ForEach(identifiers, id: \.self) { identifier in
                let zone = TimeZone(identifier: identifier)
                OptionRow(
                    title: String(identifier.split(separator: "/").last ?? "").replacing("_", with: " "),
                    detail: zone?.localizedName(for: .generic, locale: Locale(identifier: "en")) ?? identifier,
                    icon: .globe, isSelected: answers.zone == zone
                ) { answers.zone = zone }
            }
        }
        continueButton(isAnswered: answers.zone != nil)
    }

    @ViewBuilder private func encodingPicker(after error: TextError) -> some View {
        questionHeading(
            "Which encoding is this file in?", "\(error.reason). Choose the one for the language that it is in.")
        Field("Language and encoding") {
            Picker("Language and encoding", selection: $answers.encoding) {
                Text("Choose one").tag(TextEncoding?.none)
                ForEach(TextEncoding.choices, id: \.encoding) { choice in
                    Text("\(choice.languages) (\(choice.encoding.name))").tag(TextEncoding?.some(choice.encoding))
                }
            }
        }
        continueButton(isAnswered: answers.encoding != nil)
    }

    private func questionHeading(_ title: String, _ detail: String) -> some View {
        TitleAndDetail(title, detail: detail).announcing(title)
    }

    private func continueButton(isAnswered: Bool) -> some View {
        Button("See what it adds") { Task { await transfer.answer(answers, at: clock.currentMoment()) } }
            .buttonStyle(.primary)
            .disabled(!isAnswered)
    }
}
