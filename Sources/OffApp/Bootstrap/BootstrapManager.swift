import Observation
import OffCore
import OffFoundation
import OffStorage

/// Loads each `Topic` in dependency order, and reloads the topics that a write has made stale.
@MainActor @Observable
package final class BootstrapManager {
    /// The error that prevented loading. Screens display it instead of an empty state.
    package private(set) var error: (any CodedError)?

    /// The topics that are loaded, including their dependencies.
    @ObservationIgnored private(set) var requestedTopics = Topic.all
    /// The range from `today` to `furthestDay` at the last load.
    @ObservationIgnored private var loadedDays: ClosedRange<Day>?
    private let takeChanges: () -> ChangeSet

    /// - Parameter takeChanges: Returns the changes that were committed since its previous call.
    package init(takeChanges: @escaping () -> ChangeSet) { self.takeChanges = takeChanges }

    /// Call once, before the first screen or command. Only `topics` and their dependencies are ever loaded.
    package func bootstrap(_ managers: AppManagers, loading topics: Set<Topic> = Topic.all) {
        requestedTopics = topics.union([.clock])
        for topic in Topic.allCases.reversed() where requestedTopics.contains(topic) {
            requestedTopics.formUnion(topic.makeDefinition(for: managers).needs)
        }
        reloadAll(managers)
    }

    /// Call about once a second. It advances the clock, and applies the changes that no event or request has applied.
    package func tick(_ managers: AppManagers) {
        managers.clock.tick()
        if error == nil { managers.shield?.tick() }
        _ = applyChanges(to: managers)
    }

    func reloadAll(_ managers: AppManagers) {
        _ = takeChanges()
        _ = reload(requestedTopics, of: managers, changes: .everything)
    }

    func applyChanges(to managers: AppManagers) -> Set<Topic> {
        let changes = takeChanges()
        // After an error the state is incomplete, so any write retries the whole load.
        if changes.isUnbounded || loadedDays != managers.clock.currentDays || (error != nil && !changes.isEmpty) {
            return reload(requestedTopics, of: managers, changes: .everything)
        }
        guard error == nil else { return [] }
        let staleTopics = requestedTopics.filter { topic in
            let definition = topic.makeDefinition(for: managers)
            return definition.isStale || definition.observedData.contains { changes.contains($0) }
        }
        return staleTopics.isEmpty ? [] : reload(staleTopics, of: managers, changes: changes)
    }

    /// Reloads `topics` and their dependents, and returns them all.
    private func reload(_ topics: Set<Topic>, of managers: AppManagers, changes: ChangeSet) -> Set<Topic> {
        managers.clock.load()
        let isAllStale = topics.contains(.clock) || loadedDays != managers.clock.currentDays
        loadedDays = managers.clock.currentDays
        var staleTopics = isAllStale ? requestedTopics : topics
        var firstError: (any CodedError)? = managers.clock.error

        for topic in Topic.allCases where requestedTopics.contains(topic) {
            let definition = topic.makeDefinition(for: managers)
            guard staleTopics.contains(topic) || !staleTopics.isDisjoint(with: definition.needs) else { continue }
            staleTopics.insert(topic)
            // Skips derived topics after an error, so that no insight is stored from incomplete records.
            guard firstError == nil || definition.needs.isEmpty else { continue }
            definition.load(isAllStale ? .everything : changes)
            firstError = firstError ?? definition.findBlockingError()
        }
        error = firstError
        return staleTopics
    }
}

extension ClockManager {
    fileprivate var currentDays: ClosedRange<Day> { today...now.furthestDay }
}
