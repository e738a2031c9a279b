import OffFoundation

/// An invalid command line. The process exits with status 2.
struct ArgumentError: CodedError {
    let code = "wrongCall"
    private let message: String

    init(_ message: String) {
        self.message = message
    }

    /// Reports `argument` as unknown. Suggests the closest of `candidates` if one is similar, and appends `advice`
    /// otherwise.
    init(unknown kind: String, _ argument: String, among candidates: [String], advice: String? = nil) {
        let hint = Self.nearest(to: argument, among: candidates).map { "Did you mean '\($0)'?" }
        message =
            "Unknown \(kind) '\(argument)'. \(hint ?? advice ?? "Choose from: \(candidates.joined(separator: ", ")).")"
    }

    var errorDescription: String? { message }

    static func nearest(to argument: String, among candidates: [String]) -> String? {
        let normalizedInput = argument.lowercased().drop { $0 == "-" }
        guard (1...64).contains(normalizedInput.count) else { return nil }
        let ranked = candidates.map { candidate in
            let normalizedCandidate = candidate.lowercased().drop { $0 == "-" }
            let isAbbreviation = normalizedInput.count >= 3 && normalizedCandidate.hasPrefix(normalizedInput)
            return (
                argument: candidate,
                distance: min(
                    isAbbreviation ? 1 : .max, editDistance(Array(normalizedInput), Array(normalizedCandidate)))
            )
        }
        return ranked.filter { $0.distance <= max(1, normalizedInput.count / 3) }.min { $0.distance < $1.distance }?
            .argument
    }

    /// Returns the number of insertions, deletions, substitutions and adjacent transpositions between `from` and `to`.
    private static func editDistance(_ from: [Character], _ to: [Character]) -> Int {
        var rows = [Array(0...to.count)]
        for i in from.indices {
            var row = [i + 1]
            for j in to.indices {
                let replacement = rows[i][j] + (from[i] == to[j] ? 0 : 1)
                let isSwap = i > 0 && j > 0 && from[i] == to[j - 1] && from[i - 1] == to[j]
                let swap = isSwap ? rows[i - 1][j - 1] + 1 : Int.max
                row.append(min(replacement, swap, min(rows[i][j + 1], row[j]) + 1))
            }
            rows.append(row)
        }
        return rows[from.count][to.count]
    }
}
