import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation

@MainActor @Suite struct CheckInFormManagerTests {
    private let app = TestApp()
    private let form = CheckInFormManager.Form(day: day("2026-03-18"), owner: "laptop")

    private var forms: CheckInFormManager { app.managers.checkInForm }
    private var saved: DayAnswers { app.managers.checkIn.answers(on: form.day) }

    private func enter(_ answers: CheckInAnswer...) {
        let draft = forms.draft(of: form, saved: saved).with(answers)
        forms.change(form, to: draft, saved: saved, at: app.now.instant)
    }

    private func save(replacing: Bool = false) -> CheckInError? {
        forms.save(form, replacing: replacing, to: app.managers.checkIn, plans: app.managers.plan.timeline, at: app.now)
    }

    @Test func draftIsScopedToDayAndOwner() {
        enter(.note("Mine"))
        let yesterday = CheckInFormManager.Form(day: form.day - 1, owner: "laptop")
        #expect(forms.draft(of: form, saved: saved).note == "Mine")
        #expect(forms.draft(of: yesterday, saved: saved) == CheckInDraft())
        #expect(forms.draft(of: .init(day: form.day, owner: "phone"), saved: saved) == CheckInDraft())
        #expect(forms.serializeDrafts(for: "phone") == nil)
        #expect(forms.unsavedDay(besides: yesterday, checkIns: app.managers.checkIn, today: form.day) == form.day)
    }

    @Test func saveMergesNonConflictingConcurrentEdit() {
        enter(.urgeLevel(.tookOver))
        app.checkIn(CheckInDraft(adherence: .yes, note: "Elsewhere"))
        #expect(save() == nil)
        #expect(saved.draft == CheckInDraft(adherence: .yes, urgeLevel: .tookOver, note: "Elsewhere"))
    }

    @Test func saveRequiresReplacingForConflictingEdit() {
        enter(.adherence(.yes), .note("Here"))
        app.checkIn(CheckInDraft(adherence: .yes, note: "Elsewhere"))
        enter(.note("Here, and more"))
        #expect(save() == .changedElsewhere(form.day))
        #expect(forms.findConflicts(in: form, saved: saved) == CheckInDraft(note: "Elsewhere"))
        #expect(save(replacing: true) == nil)
        #expect(saved.draft.note == "Here, and more")
    }

    @Test func concurrentMoodEditConflicts() {
        enter(.adherence(.yes), .mood(.bad))
        app.checkIn(CheckInDraft(adherence: .yes, mood: .great))
        #expect(save() == .changedElsewhere(form.day))
        #expect(forms.findConflicts(in: form, saved: saved).answerSummary == "Mood: great")
        #expect(save(replacing: true) == nil)
        #expect(saved.draft.mood == .bad)
    }

    @Test func revertedAnswerCausesNoConflict() {
        enter(.note("a"))
        enter(.note(""))
        app.checkIn(CheckInDraft(adherence: .yes, note: "Elsewhere"))
        #expect(save() == nil)
        #expect(saved.draft.note == "Elsewhere")
    }

    @Test func importedDraftPreservesBaseVersion() throws {
        forms.show(saved, in: form)
        enter(.adherence(.yes))
        let exportedDrafts = try #require(forms.serializeDrafts(for: "laptop"))
        forms.discard(form)
        app.checkIn(CheckInDraft(adherence: .yes, note: "While it was stopped"))
        forms.show(saved, in: form)

        forms.restoreDrafts(exportedDrafts, for: "laptop")
        enter(.note("Typed blind"))
        #expect(save() == .changedElsewhere(form.day))
    }

    @Test func eraseDiscardsDraftsAndChangesGeneration() async {
        enter(.note("Mine"))
        let generation = forms.loadDraftEpoch(at: app.now.instant)
        app.managers.refresh()
        #expect(forms.draft(of: form, saved: saved).note == "Mine")

        await app.managers.backup.eraseEverything()
        app.managers.refresh()
        #expect(forms.serializeDrafts(for: "laptop") == nil)
        #expect(forms.loadDraftEpoch(at: app.now.instant) != generation)
    }
}
