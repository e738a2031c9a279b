import OffStorage

extension Migration {
    /// Released migrations must not be changed or reordered. Append new ones.
    package static let all: [Migration] = [.dailyLoop, .library, .analytics, .sync, .imports, .records, .format7]
}
