import OffTransfer

/// A limit on the number of items in one import. A byte limit is insufficient, because a small archive can expand to
/// millions of short rows that each use far more memory than their bytes.
final class Quota {
    private let kind: String
    private let limit: Int
    private var consumedCount = 0

    init(_ limit: Int, _ kind: String) { (self.limit, self.kind) = (limit, kind) }

    func consume(_ count: Int = 1) throws(ImportError) {
        consumedCount += count
        guard consumedCount <= limit else { throw .tooManyParts(kind: kind, limit: limit) }
    }
}
