import Foundation

/// Limits the number of messages per second, both per client and in total.
struct RateLimit<Client: Hashable> {
    static var perClientLimit: Int { 200 }
    static var totalLimit: Int { 1000 }

    private var second: UInt64 = 0
    private var total = 0
    private var counts: [Client: Int] = [:]

    /// Counts a message from `client` and returns `true` if it is within both limits. Rejected messages are not
    /// counted.
    mutating func tryAcquire(
        _ client: Client, inSecond now: UInt64 = DispatchTime.now().uptimeNanoseconds / 1_000_000_000
    )
        -> Bool
    {
        if now != second { (second, total, counts) = (now, 0, [:]) }
        guard total < Self.totalLimit, counts[client, default: 0] < Self.perClientLimit else { return false }
        counts[client, default: 0] += 1
        total += 1
        return true
    }
}
