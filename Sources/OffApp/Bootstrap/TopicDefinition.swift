import Observation
import OffFoundation
import OffStorage

/// The Manager, the dependencies and the loading of one `Topic`.
@MainActor
struct TopicDefinition {
    let manager: (any AnyObject & Observable)?
    let observedData: [ChangeSource]
    let needs: Set<Topic>
    let isStale: Bool
    let findBlockingError: () -> (any CodedError)?
    let load: (ChangeSet) -> Void

    /// - Parameters:
    ///   - manager: The Manager that holds the topic's state, or `nil` if its feature is unavailable.
    ///   - observedData: The records whose change reloads the topic. A commit by another connection reloads all topics.
    ///   - needs: The topics that it is derived from. It is reloaded whenever one of them is.
    ///   - isStale: Whether state that is not stored as records requires a reload now.
    ///   - blockingError: The error, after `load`, that makes the app unusable. Screens display other errors.
    ///   - load: Loads the topic. It may read only the records in its `ChangeSet`.
    init(
        _ manager: (any AnyObject & Observable)?, observes observedData: [ChangeSource]?, needs: Set<Topic> = [],
        isStale: Bool = false, blockingError: @escaping @autoclosure () -> (any CodedError)? = nil,
        load: @escaping (ChangeSet) -> Void
    ) {
        self.manager = manager
        self.observedData = observedData ?? []
        self.needs = needs
        self.isStale = isStale
        findBlockingError = blockingError
        self.load = load
    }
}
