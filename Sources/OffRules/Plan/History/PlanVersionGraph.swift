import Foundation
import OffFoundation

/// The ancestry of plan versions. It reads no version's contents, and addresses versions by their index in `nodes`.
///
/// A *head* is a version in force that no other version in force descends from. There are several after concurrent
/// edits. A *complete* version replaces every version before it: it names no parents, or a parent that is absent.
package struct PlanVersionGraph: Sendable {
    package struct Node: Comparable, Sendable {
        package let id: RecordID
        package let createdAt: Date
        package let effectiveFrom: Day
        package let isSuperseded: Bool
        package let parentIDs: [RecordID]?

        package init(id: RecordID, createdAt: Date, effectiveFrom: Day, isSuperseded: Bool, parentIDs: [RecordID]?) {
            self.id = id
            self.createdAt = createdAt
            self.effectiveFrom = effectiveFrom
            self.isSuperseded = isSuperseded
            self.parentIDs = parentIDs
        }

        package static func < (lhs: Node, rhs: Node) -> Bool {
            (lhs.effectiveFrom, lhs.createdAt, lhs.id) < (rhs.effectiveFrom, rhs.createdAt, rhs.id)
        }
    }

    /// The heads after one version has taken effect. That version is the last of `heads`.
    struct Step: Sendable {
        let day: Day
        let heads: [Int]
    }

    package let nodes: [Node]
    private(set) var steps: [Step] = []
    package private(set) var indexByID: [RecordID: Int] = [:]
    /// `nil` for a complete version. A superseded parent is replaced by the versions that it was based on.
    private var parents: [[Int]?] = []

    /// - Parameter nodes: In ascending order.
    package init(_ nodes: [Node]) {
        self.nodes = nodes
        indexByID.reserveCapacity(nodes.count)
        var heads: [Int] = []
        var lastComplete: [Int] = []
        var substitutes: [Int: [Int]] = [:]
        for (index, node) in nodes.enumerated() {
            let found = node.parentIDs?.compactMap { indexByID[$0] }
            let resolved = found?.count == node.parentIDs?.count ? found?.flatMap { substitutes[$0] ?? [$0] } : nil
            parents.append(resolved)
            indexByID[node.id] = index
            guard !node.isSuperseded else {
                substitutes[index] = resolved ?? lastComplete
                continue
            }
            switch resolved {
            case nil:
                (heads, lastComplete) = ([], [index])
            case []?:
                // A first plan replaces earlier histories, but merges with another device's first plan of the same Day.
                heads.removeAll { nodes[$0].effectiveFrom < node.effectiveFrom || parents[$0] == nil }
            case let resolved?:
                heads.removeAll(where: resolved.contains)
            }
            heads.append(index)
            steps.append(Step(day: node.effectiveFrom, heads: heads))
        }
    }

    /// Returns the heads at the end of `day`, or an empty array before the first version.
    package func findHeads(on day: Day) -> [Int] {
        let count = countSteps(through: day)
        return count == 0 ? [] : steps[count - 1].heads
    }

    /// Returns the heads that `day` inherited, followed by the heads after each version that took effect on it.
    func findStages(on day: Day) -> [[Int]] {
        steps[max(0, countSteps(through: day - 1) - 1)..<countSteps(through: day)].map(\.heads)
    }

    /// Returns the latest edits of one part among the ancestors of `heads`: those that no other edit of it descends
    /// from. More than one means that the part was edited concurrently. The edit that wins is last.
    /// - Parameter isEditor: Whether the version at an index edits the part. A complete version edits every part.
    func findLatestEdits(from heads: [Int], where isEditor: (Int) -> Bool) -> [Int] {
        let editors = traverse(from: heads, stoppingAt: isEditor).filter { parents[$0] == nil || isEditor($0) }
        guard editors.count > 1 else { return Array(editors) }
        let lastComplete = editors.filter { parents[$0] == nil }.max() ?? 0
        let ancestors = traverse(from: editors.flatMap { parents[$0] ?? [] }) { _ in false }
        return editors.filter { $0 >= lastComplete && !ancestors.contains($0) }
            .sorted { (nodes[$0].createdAt, nodes[$0].id) < (nodes[$1].createdAt, nodes[$1].id) }
    }

    /// Returns the index of the first version that the plan of `day` and of all later Days depends on.
    package func findFirstRequiredIndex(from day: Day) -> Int {
        for step in steps[..<countSteps(through: day)].reversed() where step.heads.count == 1 {
            let head = step.heads[0]
            if parents[(head + 1)...].allSatisfy({ $0?.allSatisfy { $0 >= head } ?? true }) { return head }
        }
        return 0
    }

    private func traverse(from start: [Int], stoppingAt isBoundary: (Int) -> Bool) -> Set<Int> {
        var visited: Set<Int> = []
        var stack = start
        while let index = stack.popLast() {
            if visited.insert(index).inserted, !isBoundary(index) { stack += parents[index] ?? [] }
        }
        return visited
    }

    private func countSteps(through day: Day) -> Int {
        var (low, high) = (0, steps.count)
        while low < high {
            let middle = (low + high) / 2
            if steps[middle].day <= day { low = middle + 1 } else { high = middle }
        }
        return low
    }
}
