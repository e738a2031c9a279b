import OffCore
import OffFoundation
import OffUI

/// Previews the check-in reminder and edits its custom text.
struct ReminderTextCard: View {
    @Environment(ClockManager.self) private var clock
    @Environment(ReminderManager.self) private var reminder
    @State private var customText: String
    @State private var error: ReminderError?

    init(customText: String) { _customText = State(initialValue: customText) }

    var body: some View {
        Card("What it says", subtitle: "A reminder never shows your plan, ratings or notes.") {
            let sample = Reminder.checkIn(customText: customText.trimmed)
            HStack(spacing: Theme.Space.medium) {
                IconBadge(.bell)
                TitleAndDetail(sample.title, detail: sample.text)
            }
            .padding(Theme.Space.medium)
            .filled(.insetFill)
            Field("In your own words", hint: "Optional. Others may see it on your lock screen.") {
                TextField("In your own words", text: $customText, prompt: Text(Reminder.standardText), axis: .vertical)
                    .withDoneKey()
                    .lineLimit(2...4)
            }
            if let error { ErrorNotice(error) }
            if customText != reminder.settings.customText {
                Button("Save the wording", action: saveText).buttonStyle(.secondary)
            }
        }
    }

    private func saveText() {
        if reminder.change(at: clock.currentMoment(), { $0.customText = customText }) {
            customText = reminder.settings.customText
        }
        error = reminder.error
    }
}
