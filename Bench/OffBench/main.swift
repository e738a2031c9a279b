// Benchmarks that call Off's code directly instead of through the CLI. Each prints its metrics as one JSON object,
// which the script of the same name in Bench/ compares with the targets.

import Foundation
import OffFoundation

let measurements: [String: @MainActor () async throws -> [String: Double]] = [
    "evidence": EvidenceSimulation.measureMetrics,
    "journal": JournalSearchTiming.measureMetrics,
    "library": LibrarySearchTiming.measureMetrics,
    "shield": ShieldTiming.measureMetrics,
    "trial": TrialSimulation.measureMetrics,
]

guard let measure = CommandLine.arguments.dropFirst().first.flatMap({ measurements[$0] }) else {
    FileHandle.standardError.write(Data("Usage: OffBench \(measurements.keys.sorted().joined(separator: "|"))\n".utf8))
    exit(2)
}
print(String(decoding: try JSONEncoder.off(pretty: true).encode(await measure()), as: UTF8.self))
