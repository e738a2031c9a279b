import Foundation
import Observation
import OffCore
import OffFoundation
import OffRules
import OffStorage

/// Manages the weekly insights.
///
/// Built-in text can be generated on demand for any week with enough check-ins or watched days, so an insight is stored
/// only when it is opened. Starting Off or importing a backup writes nothing.
@MainActor @Observable
package final class InsightManager {
    /// The state of a model request for one week.
    package enum Attempt: Equatable, Sendable {
        case running(model: String)
        case failed(AIError)
    }

    private typealias Activity = (urges: [UrgeSnapshot], usage: [UsageInterval])

    package private(set) var availability = InsightAvailability.notYet
    package private(set) var attempts: [Day: Attempt] = [:]
    /// A counter that `load` increments, so that screens know when to call `loadActivity` again.
    package private(set) var revision = 0
    package private(set) var error: InsightError?

    private var stored: [Day: InsightSnapshot] = [:]
    private var source: (dayHistory: DayHistory, now: Moment)?
    private var recentActivity: Activity = ([], [])
    private var moods: [MoodSnapshot] = []
    private var trials = Trials()
    private var loadedActivity: [Day: Activity] = [:]
    private let store: any InsightStore
    @ObservationIgnored private var metricsCache: [Day: WeekMetrics] = [:]
    @ObservationIgnored private var generationTasks: [Day: Task<Void, Never>] = [:]
    @ObservationIgnored package private(set) var terms: AIRequestContext?

    package init(store: any InsightStore) { self.store = store }

    /// Last week's Monday if its insight has not been opened, and otherwise `nil`.
    package var unreadWeek: Day? { availability.week.flatMap { stored[$0] == nil ? $0 : nil } }

    /// The Mondays of the weeks that have an insight, newest first.
    package var weeks: [Day] {
        guard let dayHistory = source?.dayHistory else { return [] }
        let eligibleWeeks = Set(dayHistory.checkInDays.map(\.monday) + dayHistory.usageSummaries.map(\.day.monday))
            .filter { WeekMetrics.hasEnoughData($0, in: dayHistory) }
        return eligibleWeeks.union(stored.keys).filter { $0 < dayHistory.today.monday }.sorted(by: >)
    }

    package var observedData: [ChangeSource] { [.records(InsightSnapshot.self)] }

    /// `urges` and `usage` must cover the recent days. Regenerates last week's stored insight if one of its check-ins
    /// has been edited.
    package func load(
        dayHistory: DayHistory, urges: [UrgeSnapshot], usage: [UsageInterval], moods: [MoodSnapshot], trials: Trials,
        at now: Moment, changes: ChangeSet = .everything
    ) {
        self.moods = moods
        self.trials = trials
        source = (dayHistory, now)
        recentActivity = (urges, usage)
        revision += 1
        metricsCache = [:]
        error = .catching {
            if changes.contains(.records(InsightSnapshot.self)) { try reloadState() } else { updateAvailability() }
        }
        let week = dayHistory.today.monday - 7
        if let snapshot = stored[week], snapshot.updatedAt != nil, isOutdated(snapshot, dayHistory: dayHistory) {
            persistInsight(week)
        }
    }

    /// Loads the pauses and usage of the `weeks` that precede the recent days.
    package func loadActivity(
        _ weeks: [Day], urges: (ClosedRange<Day>) throws -> [UrgeSnapshot],
        usage: (ClosedRange<Day>) throws -> [UsageInterval]
    ) {
        let loadError = InsightError.catching {
            for week in weeks where !isRecent(week) {
                metricsCache[week] = nil
                loadedActivity[week] = (try urges(week.week), try usage(WeekMetrics.sourceDays(of: week)))
            }
        }
        if let loadError { error = loadError }
    }

    /// Returns the current insight, or `nil` if `week` has none or needs `loadActivity` first.
    package func insight(for week: Day) -> WeeklyInsight? {
        guard let dayHistory = source?.dayHistory, week < dayHistory.today.monday,
            let metrics = computeMetrics(for: week)
        else { return nil }
        if let snapshot = stored[week], !isOutdated(snapshot, dayHistory: dayHistory),
            isStillValid(snapshot, metrics: metrics)
        {
            return WeeklyInsight(snapshot: snapshot, metrics: metrics)
        }
        guard WeekMetrics.hasEnoughData(week, in: dayHistory) || stored[week] != nil else { return nil }
        let builtInSnapshot = InsightSnapshot(
            week: week, text: InsightTextBuilder(metrics).text, generatedBy: InsightSnapshot.builtInAuthor)
        return WeeklyInsight(snapshot: builtInSnapshot, metrics: metrics)
    }

    /// The metrics for the next model request: last week's if it has an insight, and otherwise this week's.
    package var nextMetrics: WeekMetrics? {
        source.flatMap { computeMetrics(for: availability.week ?? $0.dayHistory.today.monday) }
    }

    /// Stores the insight that the user opened. For last week it also requests text from `model`, unless already
    /// attempted.
    package func open(_ week: Day, model: ConsentedModel?) {
        guard persistInsight(week), let model, week == availability.week, stored[week]?.isBuiltInText == true,
            attempts[week] == nil
        else { return }
        generateText(week, with: model)
    }

    /// Requests text from `model` in the background. On failure the insight is unchanged and `attempts` has the error.
    package func generateText(_ week: Day, with model: ConsentedModel) {
        guard generationTasks[week] == nil, persistInsight(week), let metrics = computeMetrics(for: week) else {
            return
        }
        attempts[week] = .running(model: model.name)
        generationTasks[week] = Task {
            let outcome = await model.requestText(of: metrics)
            guard !Task.isCancelled else { return }
            generationTasks[week] = nil
            switch outcome {
            case .failure(let error): attempts[week] = .failed(error)
            // The week's data was edited or erased during the request.
            case .success where self.computeMetrics(for: week)?.prompt != metrics.prompt:
                attempts[week] = .failed(.metricsChanged)
            case .success(let text):
                attempts[week] = nil
                save(text, for: week, generatedBy: model.name)
            }
        }
    }

    package func cancelGeneration(_ week: Day) {
        guard let task = generationTasks.removeValue(forKey: week) else { return }
        task.cancel()
        attempts[week] = .failed(.network(.cancelled))
    }

    /// Cancels all requests and clears all failures if the model or the consent has changed.
    package func updateContext(_ terms: AIRequestContext) {
        guard terms != self.terms else { return }
        self.terms = terms
        for week in generationTasks.keys { cancelGeneration(week) }
        attempts = [:]
    }

    /// Waits until no request for `week` is in progress.
    package func waitForGeneration(_ week: Day) async { await generationTasks[week]?.value }

    @discardableResult
    private func persistInsight(_ week: Day) -> Bool {
        guard let snapshot = insight(for: week)?.snapshot else { return false }
        if let oldSnapshot = stored[week], oldSnapshot.text == snapshot.text, let dayHistory = source?.dayHistory,
            !isOutdated(oldSnapshot, dayHistory: dayHistory)
        {
            return true
        }
        return save(snapshot.text, for: week, generatedBy: snapshot.generatedBy)
    }

    @discardableResult
    private func save(_ text: String, for week: Day, generatedBy: String) -> Bool {
        guard let (dayHistory, now) = source else { return false }
        // The timestamp must be later than those of all inputs, even after a clock error.
        let latestTimestamp = [stored[week]?.updatedAt, findLastEditTime(of: week, dayHistory: dayHistory)].compactMap(
            \.self
        ).max()
        error = .catching {
            let timestamp = now.instant.timestamp(after: latestTimestamp)
            try store.save(InsightSnapshot(week: week, text: text, generatedBy: generatedBy, updatedAt: timestamp))
            try reloadState()
        }
        return error == nil
    }

    private func reloadState() throws {
        stored = Dictionary(try store.loadInsights().map { ($0.week, $0) }) { _, last in last }
        updateAvailability()
    }

    private func updateAvailability() {
        guard let dayHistory = source?.dayHistory else { return }
        let week = dayHistory.today.monday - 7
        let missing = WeekMetrics.minimumDayCount - week.week.count { dayHistory.checkIn(on: $0) != nil }
        if WeekMetrics.hasEnoughData(week, in: dayHistory) {
            availability = .available(week: week)
        } else if missing < WeekMetrics.minimumDayCount || dayHistory.plans.plan(on: week + 3) != nil {
            availability = .missingCheckIns(week: week, missing: missing)
        } else {
            availability = .notYet
        }
    }

    private func computeMetrics(for week: Day) -> WeekMetrics? {
        guard let (dayHistory, now) = source else { return nil }
        guard let activity = isRecent(week) ? recentActivity : loadedActivity[week] else { return nil }
        if let cached = metricsCache[week] { return cached }
        let days = WeekMetrics.sourceDays(of: week)
        let usage = activity.usage.filter { days.contains($0.day) }
        metricsCache[week] = WeekMetrics(
            week: week, dayHistory: dayHistory, urges: activity.urges, usage: usage, moods: moods, trials: trials,
            at: now)
        return metricsCache[week]
    }

    /// Usage may arrive late. It invalidates the text of last week, and of weeks that were watched or exceeded the
    /// plan. The text of other weeks stays valid.
    private func isStillValid(_ snapshot: InsightSnapshot, metrics: WeekMetrics) -> Bool {
        let dependsOnUsage = metrics.watchedDayCount > 0 || metrics.use?.totalOverrunMinutes ?? 0 > 0
        guard snapshot.isBuiltInText else {
            return !dependsOnUsage
                || (try? InsightTextValidator(metrics: metrics.prompt.message).accept(snapshot.text)) != nil
        }
        return !dependsOnUsage && (snapshot.updatedAt == nil || snapshot.week != availability.week)
    }

    private func isRecent(_ week: Day) -> Bool {
        source.map { WeekMetrics.sourceDays(of: week).lowerBound >= $0.dayHistory.today.recentDays.lowerBound } ?? false
    }

    /// If `updatedAt` is `nil`, built-in text is dated to the end of its week. Model text is then kept, because it
    /// cannot be reproduced.
    private func isOutdated(_ snapshot: InsightSnapshot, dayHistory: DayHistory) -> Bool {
        guard let now = source?.now, let editedAt = findLastEditTime(of: snapshot.week, dayHistory: dayHistory) else {
            return false
        }
        if let generatedAt = snapshot.updatedAt { return editedAt >= generatedAt }
        return snapshot.isBuiltInText && editedAt > now.calendar.instant(of: now.dayStart, on: snapshot.week + 7)
    }

    private func findLastEditTime(of week: Day, dayHistory: DayHistory) -> Date? {
        week.week.compactMap { dayHistory.checkIn(on: $0)?.updatedAt }.max()
    }
}

package enum InsightError: ManagerError, Equatable {
    case storage(StorageError)

    package var code: String {
        switch self {
        case .storage(let error): error.code
        }
    }

    package var errorDescription: String? {
        switch self {
        case .storage(let error): error.errorDescription
        }
    }
}
