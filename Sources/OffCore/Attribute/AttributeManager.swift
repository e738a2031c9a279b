import Foundation
import Observation
import OffFoundation
import OffRules
import OffStorage

/// Manages the baseline and the six attribute scores.
@MainActor @Observable
package final class AttributeManager {
    package private(set) var baseline = Ratings()
    /// The scores in the order of `Attribute.allCases`, omitting attributes that have no score.
    package private(set) var scores: [ScoreSnapshot] = []
    package private(set) var error: AttributeError?

    private let store: any AttributeStore
    @ObservationIgnored private var lastInputs: (baseline: Ratings, checkIns: [CheckInSnapshot], week: Day)?

    package init(store: any AttributeStore) { self.store = store }

    package func score(for attribute: Attribute) -> ScoreSnapshot? { scores.first { $0.attribute == attribute } }

    package var observedData: [ChangeSource] { [.records(BaselineRating.self)] }

    package func load() {
        error = .catching { baseline = try store.loadBaseline() }
    }

    /// Updates the attributes that are present in `ratings`, and leaves the others unchanged.
    @discardableResult
    package func saveBaseline(_ ratings: Ratings, at now: Moment) -> Bool {
        error = .catching {
            try store.saveBaseline(ratings, at: now.instant)
            baseline = try store.loadBaseline()
        }
        return error == nil
    }

    /// Recomputes the scores from `checkIns`. They are never stored, so edits, imports and gaps give consistent
    /// results.
    package func recomputeScoresIfNeeded(checkIns: [CheckInSnapshot], today: Day) {
        if let lastInputs, lastInputs == (baseline, checkIns, today.monday) { return }
        lastInputs = (baseline, checkIns, today.monday)
        scores = Attribute.allCases.compactMap {
            ScoreSnapshot($0, baseline: baseline[$0], checkIns: checkIns, today: today)
        }
    }
}

package enum AttributeError: ManagerError, Equatable {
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
