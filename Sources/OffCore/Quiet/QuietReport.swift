import OffFoundation
import OffRules

/// The JSON output of the CLI and the API: `{"quiet": {"start": …, "end": …}}`, or a null `quiet`.
package struct QuietReport: Encodable {
    private let times: [String: String]?

    package init(_ quiet: QuietTime?, at now: Moment) {
        times = quiet.map { ["start": $0.start.rfc3339(in: now.zone), "end": $0.end.rfc3339(in: now.zone)] }
    }

    private enum CodingKeys: String, CodingKey {
        case quiet = "quiet"
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(times, forKey: .quiet)
    }
}
