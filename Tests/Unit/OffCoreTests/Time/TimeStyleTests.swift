import Foundation
import Testing

@testable import OffFoundation

struct TimeStyleTests {
    private func formatSamples(in locale: String) -> [String] {
        TimeStyle.$current.withValue(TimeStyle(Locale(identifier: locale))) {
            let (wednesday, later) = (day("2026-03-18"), day("2027-01-01"))
            return [
                time("19:05").name, time("00:00").shortName, wednesday.longName, wednesday.weekName(relativeTo: later),
                day("2026-04-01").weekName(relativeTo: wednesday), "\(time("19:05"))",
            ].map { $0.replacing("\u{A0}", with: " ") }
        }
    }

    @Test func displayFormatsFollowLocaleButSerializationDoesNot() {
        let british = ["19:05", "00:00", "Wednesday 18 March", "16–22 March 2026", "30 March – 5 April", "19:05"]
        #expect(formatSamples(in: "en-GB") == british && formatSamples(in: "de") == british)
        #expect(
            formatSamples(in: "en-US") == [
                "7:05 PM", "12 AM", "Wednesday, March 18", "March 16–22, 2026", "March 30 – April 5", "19:05",
            ])
        #expect(formatSamples(in: "en-AU").prefix(3) == ["7:05 PM", "12 AM", "Wednesday 18 March"])
    }
}
