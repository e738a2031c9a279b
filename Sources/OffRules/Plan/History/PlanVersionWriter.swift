import Foundation
import OffFoundation

/// Builds the versions that make the plan equal a requested one, each with its parents and changed parts.
package struct PlanVersionWriter {
    /// The new and the superseded versions, in the order in which they were written.
    package private(set) var changedVersions: [PlanSnapshot] = []

    private var history: PlanVersions
    private let now: Moment

    package init(_ timeline: PlanTimeline, at now: Moment) { (history, self.now) = (timeline.history, now) }

    /// Returns the plan that the versions alone give on `day`, or `nil` if there is none or it is an imported habit's.
    package func resolveOwnPlan(on day: Day) -> PlanDraft? {
        history.resolvePlan(from: findOwnHeads(on: day))?.draft
    }

    /// Adds a version that takes effect on `day`, unless the plan already equals `draft` then.
    /// - Parameters:
    ///   - reassertedParts: Parts to mark as edited even if their value stays, which resolves their conflicts.
    ///   - concurrent: Versions that are absent now and will return by sync. The new version wins against them.
    package mutating func write(
        _ draft: PlanDraft, on day: Day, reasserting reassertedParts: [PlanPart] = [],
        after concurrent: PlanVersions? = nil
    ) {
        let parts = (resolveOwnPlan(on: day)?.findChangedParts(in: draft) ?? draft.parts) + reassertedParts
        guard !parts.isEmpty else { return }
        var version = makeVersion(of: draft, on: day, after: concurrent?.all ?? [])
        version.parentIDs = findOwnHeads(on: day).map { history.all[$0].id }
        version.changedParts = parts.uniqued
        save([version])
    }

    /// Like `write`, but the version replaces all earlier versions instead of merging with concurrent ones.
    package mutating func writeComplete(_ draft: PlanDraft, on day: Day) {
        if resolveOwnPlan(on: day) != draft || findOwnHeads(on: day).count > 1 {
            save([makeVersion(of: draft, on: day)])
        }
    }

    /// Supersedes the pending versions that change one of `parts`, or all pending versions if `parts` is `nil`.
    ///
    /// A version that took effect on the Day it was created is not pending: it comes from a zone that is ahead.
    package mutating func supersedePendingVersions(editing parts: [PlanPart]? = nil) {
        let today = now.furthestDay
        let firstID = history.all.first { !$0.isSuperseded && $0.source == nil }?.id
        let calendar = now.calendar
        supersedeVersions { version in
            (today + 1...today + 2).contains(version.effectiveFrom) && version.id != firstID
                && calendar.moment(at: version.createdAt).day <= today
                && (parts.flatMap { version.changedParts?.contains(where: $0.contains) } ?? true)
        }
    }

    package mutating func supersedeVersions(where isIncluded: (PlanSnapshot) -> Bool) {
        var versions = history.all.filter { !$0.isSuperseded && isIncluded($0) }
        for index in versions.indices { versions[index].isSuperseded = true }
        if !versions.isEmpty { save(versions) }
    }

    private func findOwnHeads(on day: Day) -> [Int] {
        history.graph.findHeads(on: day).filter { history.all[$0].source == nil }
    }

    /// Its timestamp is after that of each other version of `day`, so it sorts after them whatever their clocks showed.
    private func makeVersion(of draft: PlanDraft, on day: Day, after concurrent: [PlanSnapshot] = []) -> PlanSnapshot {
        let previous = (history.all + concurrent).filter { $0.effectiveFrom == day }.map(\.createdAt).max()
        return PlanSnapshot(draft, createdAt: now.instant.timestamp(after: previous), effectiveFrom: day)
    }

    private mutating func save(_ versions: [PlanSnapshot]) {
        var all = history.all
        all.upsert(versions)
        history = PlanVersions(all)
        changedVersions.upsert(versions)
    }
}
