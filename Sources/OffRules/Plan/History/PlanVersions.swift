import OffFoundation
import Synchronization

/// All versions of the plan, and the plan that a set of heads gives. Concurrent versions merge part by part.
package final class PlanVersions: Equatable, Sendable {
    /// In the order of `graph.nodes`, superseded versions included.
    package let all: [PlanSnapshot]
    package let graph: PlanVersionGraph
    private let mergedPlans = Mutex<[[Int]: PlanSnapshot]>([:])

    init(_ versions: [PlanSnapshot]) {
        all = versions.sorted { $0.node < $1.node }
        graph = PlanVersionGraph(all.map(\.node))
    }

    package static func == (lhs: PlanVersions, rhs: PlanVersions) -> Bool { lhs === rhs || lhs.all == rhs.all }

    /// Returns the plan that `heads` give, with the id and dates of the last of them, or `nil` if `heads` is empty.
    package func resolvePlan(from heads: [Int]) -> PlanSnapshot? {
        guard let newest = heads.last.map({ all[$0] }), heads.count > 1 else { return heads.last.map { all[$0] } }
        if let cached = mergedPlans.withLock({ $0[heads] }) { return cached }
        let merged = PlanSnapshot(
            merge(heads, into: newest.draft), id: newest.id, createdAt: newest.createdAt,
            effectiveFrom: newest.effectiveFrom)
        mergedPlans.withLock { $0[heads] = merged }
        return merged
    }

    /// Returns the edits among the ancestors of `heads` that the resolved plan does not contain.
    package func findConflicts(from heads: [Int]) -> [PlanConflict] {
        guard let plan = resolvePlan(from: heads)?.draft, graph.steps.contains(where: { $0.heads.count > 1 }) else {
            return []
        }
        return all.flatMap { $0.changedParts ?? [] }.uniqued.flatMap { part in
            let edits = findLatestEdits(of: part, from: heads).map { all[$0] }
            guard edits.count > 1 || heads.count > 1, let day = edits.map(\.effectiveFrom).max() else {
                return [PlanConflict]()
            }
            // A complete version names no parts. It did not edit one that has the value that the winning edit replaced.
            let replacedValues = (edits.last?.parentIDs ?? []).compactMap { graph.indexByID[$0] }.map {
                all[$0].draft[part]
            }
            var seen: Set = [plan[part]]
            return edits.filter { $0.parentIDs != nil || !replacedValues.contains($0.draft[part]) }.filter {
                !(part == .name && $0.draft.hasDefaultName) && seen.insert($0.draft[part]).inserted
            }
            .map {
                PlanConflict(
                    part: part, current: plan[part], other: $0.draft[part], version: $0, effectiveFrom: day)
            }
        }
    }

    /// An edit that would make the plan invalid, such as a 21st rule, is skipped and reported by `findConflicts`.
    private func merge(_ heads: [Int], into newest: PlanDraft) -> PlanDraft {
        var plan = newest
        var edits = heads.flatMap { newest.findChangedParts(in: all[$0].draft) }.uniqued.compactMap { part in
            findLatestEdits(of: part, from: heads).last.map { (part: part, value: all[$0].draft[part]) }
        }
        // The second pass applies edits that depended on another, such as an addition on a removal.
        for _ in 0..<2 {
            edits.removeAll { part, value in
                let candidate = plan.replacing(part, with: value)
                guard candidate[part] == value, (try? candidate.validate()) != nil else { return false }
                plan = candidate
                return true
            }
        }
        plan.updateDefaultName()
        return plan
    }

    private func findLatestEdits(of part: PlanPart, from heads: [Int]) -> [Int] {
        graph.findLatestEdits(from: heads) { all[$0].changedParts?.contains(part) == true }
    }
}

extension PlanSnapshot {
    fileprivate var node: PlanVersionGraph.Node {
        .init(
            id: id, createdAt: createdAt, effectiveFrom: effectiveFrom, isSuperseded: isSuperseded, parentIDs: parentIDs
        )
    }
}
