import Foundation
import Observation
import OffFoundation
import OffRules
import OffStorage

/// Manages the unsaved input of the check-in form, separately for each day and browser.
///
/// Drafts are in memory only, so backups and sync exclude them. They are discarded when the data is erased.
@MainActor @Observable
package final class CheckInFormManager {
    /// Identifies one day's form in one browser.
    package struct Form: Hashable, Sendable {
        package let day: Day
        let owner: String

        package init(day: Day, owner: String) {
            self.day = day
            self.owner = owner
        }
    }

    private struct SerializedDrafts: Codable {
        let changes: [Day: CheckInChanges]
        let displayed: [Day: [CheckInAnswer]]

        private enum CodingKeys: String, CodingKey {
            case changes = "changes"
            case displayed = "shown"
        }
    }

    private static let epochKey = SettingKey<String>.device("draftEra")

    private var changes: [Form: CheckInChanges] = [:]
    /// The saved check-in that each open form last displayed.
    @ObservationIgnored private var displayed: [Form: CheckInDraft] = [:]
    @ObservationIgnored private var openScreenCounts: [String: Int] = [:]
    @ObservationIgnored private var cachedEpoch: String?
    @ObservationIgnored private var hasLoadedEpoch = false
    private let store: any SettingsStore

    package init(store: any SettingsStore) { self.store = store }

    /// A saved check-in shows that the Store is writable again, so that a failed write of the epoch can be retried.
    package var observedData: [ChangeSource] { [.setting(Self.epochKey), .records(CheckInSnapshot.self)] }

    /// Discards all drafts if any process has erased the data.
    package func load() {
        hasLoadedEpoch = false
        // A read error does not indicate an erase, so it is ignored.
        _ = CheckInError.catching {
            guard cachedEpoch != nil, try store.value(for: Self.epochKey) != cachedEpoch else { return }
            (changes, displayed, cachedEpoch) = ([:], [:], nil)
        }
    }

    /// Returns a random id that an erase deletes. Drafts that were saved under a different id must not be restored.
    @discardableResult
    package func loadDraftEpoch(at now: Date) -> String? {
        guard cachedEpoch == nil, !hasLoadedEpoch else { return cachedEpoch }
        // After a store error, such as a full disk, the read is not retried on every edit.
        hasLoadedEpoch = true
        _ = CheckInError.catching {
            if try store.value(for: Self.epochKey) == nil {
                try store.set(UUID().uuidString, for: Self.epochKey, at: now)
            }
            cachedEpoch = try store.value(for: Self.epochKey)
        }
        return cachedEpoch
    }

    package func draft(of form: Form, saved: DayAnswers) -> CheckInDraft {
        saved.draft.with(changes[form]?.requested ?? [])
    }

    /// Returns the saved answers that were modified concurrently after the user began to edit them in `form`.
    package func findConflicts(in form: Form, saved: DayAnswers) -> CheckInDraft {
        let formChanges = changes[form] ?? CheckInChanges()
        return CheckInDraft(
            answers: saved.draft.answers(changedFrom: formChanges.seen, andNotTo: formChanges.requested))
    }

    /// Returns the latest editable day, other than that of `form`, that has unsaved answers.
    package func unsavedDay(besides form: Form, checkIns: CheckInManager, today: Day) -> Day? {
        CheckInManager.openDays(today: today).reversed().first { day in
            let otherForm = Form(day: day, owner: form.owner)
            guard otherForm != form, changes[otherForm] != nil else { return false }
            let saved = checkIns.answers(on: day)
            return draft(of: otherForm, saved: saved) != saved.draft
        }
    }

    /// Records that `form` displays `saved`, so that only displayed answers are overwritten without confirmation.
    package func show(_ saved: DayAnswers, in form: Form) { displayed[form] = saved.draft }

    /// Increments a reference count, because on a page reload the new screen opens before the old one closes.
    package func screenOpened(for owner: String) { openScreenCounts[owner, default: 0] += 1 }

    package func screenClosed(for owner: String) {
        openScreenCounts[owner] = openScreenCounts[owner].flatMap { $0 > 1 ? $0 - 1 : nil }
        displayed = displayed.filter { openScreenCounts[$0.key.owner] != nil }
    }

    package func change(_ form: Form, to draft: CheckInDraft, saved: DayAnswers, at now: Date) {
        loadDraftEpoch(at: now)
        var formChanges = changes[form] ?? CheckInChanges()
        formChanges.record(draft, saved: saved.draft, displayed: displayed[form] ?? saved.draft)
        changes[form] = formChanges.isEmpty ? nil : formChanges
    }

    package func discard(_ form: Form) { changes[form] = nil }

    /// Saves only the edited answers, and keeps the draft if the save fails.
    /// - Parameter replacing: Whether the user has agreed to overwrite conflicting answers.
    package func save(_ form: Form, replacing: Bool, to checkIns: CheckInManager, plans: PlanTimeline, at now: Moment)
        -> CheckInError?
    {
        let formChanges = changes[form] ?? CheckInChanges()
        if checkIns.save(
            formChanges.requested, over: replacing ? [] : formChanges.seen, on: form.day, isEdit: true, plans: plans,
            at: now)
        {
            discard(form)
        }
        return checkIns.error
    }
}

extension CheckInFormManager {
    /// Serializes the drafts of `owner` as JSON, which the browser keeps in case the server restarts.
    package func serializeDrafts(for owner: String) -> String? {
        func filterByOwner<Value>(_ all: [Form: Value]) -> [Day: Value] {
            Dictionary(uniqueKeysWithValues: all.filter { $0.key.owner == owner }.map { ($0.key.day, $0.value) })
        }
        let drafts = SerializedDrafts(
            changes: filterByOwner(changes), displayed: filterByOwner(displayed).mapValues(\.answers))
        return drafts.changes.isEmpty && drafts.displayed.isEmpty ? nil : try? JSONColumn(drafts).stored
    }

    /// Restores the output of `serializeDrafts(for:)`. An existing draft for the same day takes precedence.
    package func restoreDrafts(_ text: String, for owner: String) {
        guard let drafts = JSONColumn<SerializedDrafts>(stored: text)?.value else { return }
        for (day, formChanges) in drafts.changes where changes[Form(day: day, owner: owner)] == nil {
            changes[Form(day: day, owner: owner)] = formChanges
        }
        for (day, answers) in drafts.displayed {
            displayed[Form(day: day, owner: owner)] = CheckInDraft(answers: answers)
        }
    }
}
