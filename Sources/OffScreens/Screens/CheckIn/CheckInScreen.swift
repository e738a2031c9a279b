import OffApp
import OffCore
import OffFoundation
import OffUI

/// Creates or edits the check-in of one Day. The user can switch between open Days, and each keeps its draft.
struct CheckInScreen: View {
    @Environment(AnalyticsManager.self) private var analytics: AnalyticsManager?
    @Environment(CheckInFormManager.self) private var forms
    @Environment(CheckInManager.self) private var checkInManager
    @Environment(PlanManager.self) private var planManager
    @Environment(ClockManager.self) private var clock
    @Environment(\.dismiss) private var dismiss
    @Environment(\.draftOwner) private var owner
    /// The Day that was just saved, if unsaved answers for another Day kept the screen open.
    @State private var savedDay: Day?
    @State private var error: CheckInError?

    @Binding var day: Day

    var body: some View {
        let draft = draft
        return ScrollView {
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                header
                if let unsavedDay { Notice("Your answers for \(unsavedDay.longName) are not saved yet.") }
                ConflictingEditList(checkIn: savedAnswers.checkIn)
                PlanQuestion(day: day, draft: draft)
                RatingQuestions(draft: draft, savedMood: savedAnswers.mood)
                noteField(draft.note)
            }
            .frame(maxWidth: Theme.Width.narrow)
            .padding(.horizontal, Theme.Space.regular)
            .padding(.vertical, Theme.Space.small)
            .frame(maxWidth: .infinity)
        }
        .background { Rectangle().fill(.pageBackground).ignoresSafeArea() }
        .navigationTitle(title)
        .actionBar(error: error) {
            if let savedDay, savedDay != day, error == nil { unsavedNotice(after: savedDay) }
            if hasConflict {
                CheckInAnswers("Saved elsewhere", forms.findConflicts(in: form, saved: savedAnswers), lineLimit: 3)
            }
            buttons
        }
        .onChange(of: day) { error = nil }
        .onChange(of: form, initial: true) { forms.show(savedAnswers, in: form) }
        .onChange(of: savedAnswers) { forms.show(savedAnswers, in: form) }
        .onAppear { forms.screenOpened(for: owner) }
        .onDisappear { forms.screenClosed(for: owner) }
        .trackScreenView(.checkIn)
    }
}

extension CheckInScreen {
    private var form: CheckInFormManager.Form { .init(day: day, owner: owner) }
    private var title: String { "How was \(day.name(relativeTo: clock.today))?" }
    private var savedAnswers: DayAnswers { checkInManager.answers(on: day) }
    private var unsavedDay: Day? { forms.unsavedDay(besides: form, checkIns: checkInManager, today: clock.today) }
    private var hasConflict: Bool { error == .changedElsewhere(day) }

    private var draft: Binding<CheckInDraft> {
        // The draft is computed once per render pass, because every control reads it and any change starts a new pass.
        let currentDraft = forms.draft(of: form, saved: savedAnswers)
        return Binding(
            get: { currentDraft },
            set: {
                forms.change(form, to: $0, saved: savedAnswers, at: clock.currentMoment().instant)
                error = nil
            })
    }

    private var header: some View {
        HStack(spacing: Theme.Space.small) {
            Text(title).font(.cardTitle).heading(.h1).fullWidth().padding(.leading, Theme.Space.extraSmall)
            Picker("Day", selection: $day) {
                ForEach(Set(CheckInManager.openDays(today: clock.today)).union([day]).sorted(by: >), id: \.self) {
                    Text("\($0.weekday.shortName) \($0.shortName)").tag($0)
                }
            }
            .pickerStyle(.menu)
            .font(.subheadline)
            .fixedSize()
        }
    }

    private func noteField(_ text: Binding<String>) -> some View {
        Field("Note for your journal", hint: "\(text.wrappedValue.count) of \(CheckInDraft.noteLimit) characters") {
            TextField(
                "Note for your journal", text: text, prompt: Text("What helped, or what made it hard"), axis: .vertical
            )
            .lineLimit(3...10)
            .withDoneKey()
        }
        .checkInSurface()
    }

    private var buttons: some View {
        HStack(spacing: Theme.Space.small) {
            Button("Cancel", action: discardForm).buttonStyle(.secondary)
            Button(hasConflict ? "Replace it" : "Save", action: saveCheckIn).buttonStyle(.primary)
        }
    }

    private func unsavedNotice(after savedDay: Day) -> some View {
        let message = "\(savedDay.longName) is saved. Your answers for \(day.longName) are not yet."
        return Notice(message, kind: .caution).announcing(message)
    }

    private func discardForm() {
        forms.discard(form)
        dismiss()
    }

    private func saveCheckIn() {
        error = forms.save(
            form, replacing: hasConflict, to: checkInManager, plans: planManager.timeline, at: clock.currentMoment())
        guard error == nil else { return }
        analytics?.record(.did(.checkInSaved))
        guard let unsavedDay else { return dismiss() }
        (savedDay, day) = (day, unsavedDay)
    }
}

struct CheckInScreenPreviews: PreviewProvider {
    private struct PreviewWrapper: View {
        @State var day = PreviewContainer.today

        var body: some View { CheckInScreen(day: $day) }
    }

    static var previews: some View {
        PreviewWrapper().withPreviewManagers(.firstDay).previewDisplayName("New")
        PreviewWrapper(day: PreviewContainer.today - 1).withPreviewManagers().previewDisplayName("Edit")
        PreviewWrapper().withPreviewManagers(.onABreak).previewDisplayName("Rest day")
    }
}
