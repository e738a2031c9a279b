import Foundation
import Testing
import WebUI

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffScreens
@testable import OffStorage

@MainActor struct ScreenRenderingTests {
    /// After the tables are renamed, a screen that queried the database while rendering would omit a card or show an
    /// error.
    @Test func rerenderDoesNotQueryStores() throws {
        let directory = try DataDirectory(FileManager.default.temporaryDirectory.appending(path: "off-\(UUID())"))
        defer { try? FileManager.default.removeItem(at: directory.url) }
        let (database, clock) = (try directory.openDatabase(), MockClock(now: PreviewContainer.instant))
        let managers = AppManagers(storage: .sqlite(database, directory), clock: clock)
        let sample = Scenario.fourMonthsIn.records(at: managers.clock.now)
        try database.add(sample)
        managers.bootstrap.bootstrap(managers)
        let screens = VStack {
            HomeScreen()
            ProgressScreen()
            UsageSection()
            DayScreen(day: managers.clock.today - 3)
            InsightListScreen()
        }
        let renderer = Renderer(NavigationStack { screens }.withManagers(managers))
        let initialHTML = renderer.render().html
        #expect(initialHTML.contains("Earlier use") && initialHTML.contains("Show earlier weeks"))

        for table in ["usage", "mood", "urge", "insight", "check_in", "watch"] {
            try database.execute("ALTER TABLE \(table) RENAME TO hidden_\(table)")
        }
        clock.now += 1
        managers.clock.load()
        #expect(renderer.render().html == initialHTML)
    }
}
