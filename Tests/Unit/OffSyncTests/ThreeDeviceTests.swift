import Foundation
import OffCore
import Testing

@testable import OffSync

/// Seeded random actions on three devices whose sync files arrive late, twice and in any order.
@MainActor
struct ThreeDeviceTests {
    private nonisolated static let isFull = ProcessInfo.processInfo.environment["OFF_FULL"] != nil
    /// `OFF_SEEDS` selects seeds, separated by commas, to reproduce a failure.
    private nonisolated static let seeds =
        ProcessInfo.processInfo.environment["OFF_SEEDS"]?.split(separator: ",").compactMap { UInt64($0) }
        ?? Array(1...(isFull ? 200 : 6))

    @Test(arguments: seeds)
    func devicesConvergeAndHistoryInvariantsHold(seed: UInt64) async throws {
        let simulation = try await ThreeDeviceSimulation(seed: seed)
        for step in 0..<(Self.isFull ? 200 : 70) { try await simulation.performRandomAction(step: step) }
        try await simulation.converge()
        try await simulation.checkConcurrentEditsMerge()
        try await simulation.checkRestoreSurvivesSync()

        let devices = try await simulation.devices + [simulation.connectNewDevice()]
        let exports = try devices.map { try String(contentsOf: $0.export(), encoding: .utf8) }
        for (device, export) in zip(devices, exports) {
            #expect(export == exports[0], "\(device.name) differs")
            #expect(try await device.sync() == SyncReport())
        }
        #expect(simulation.notes.count > 1 && simulation.comparedBlockCount > 0 && simulation.comparedKeptDayCount > 0)
        #expect(simulation.notes.filter { !exports[0].contains("\"\($0)\"") } == [])
    }
}
