import Foundation
import Testing

@testable import OffApp
@testable import OffCore
@testable import OffFoundation
@testable import OffPhone

@MainActor
struct PhoneReminderTests {
    private let phone: TestPhone
    private let reminder: ReminderManager

    init() throws {
        phone = try TestPhone(.firstDay)
        reminder = try #require(phone.managers.reminder)
        reminder.change(at: try phone.managers.clock.now) { $0.showsNotification = true }
    }

    @Test func remindersOmitTimeZoneAndPersistAfterInterruptedUpdate() async throws {
        await phone.app.prepareForBackground()
        let due = try #require(await phone.notificationCenter.pending.first?.due)
        #expect([due.year, due.month, due.day, due.hour, due.minute] == [2026, 3, 18, 21, 0] && due.timeZone == nil)

        await phone.notificationCenter.setCapacity(3)
        reminder.change(at: try phone.managers.clock.now) { $0.customText = "Well?" }
        await phone.app.prepareForBackground()
        let texts = await phone.notificationCenter.pending.map(\.text)
        #expect(texts.count == 28 && texts.count { $0 == "Well?" } == 3)
    }

    @Test func remindersAreScheduledAfterPermissionIsGranted() async throws {
        await phone.notificationCenter.setCapacity(0)
        await phone.app.tick()
        #expect(reminder.failures[.notification] != nil)

        await phone.notificationCenter.setCapacity(.max)
        try phone.managers.refresh()
        await phone.app.tick()
        #expect(await phone.notificationCenter.pending.count == 28)
        #expect(reminder.failures.isEmpty)
    }

    @Test(arguments: LocalNotification.answers.map(\.id)) func notificationActionSavesCheckInForDeliveryDay(id: String)
        async throws
    {
        let (delivered, day) = (phone.clock.now, try phone.managers.clock.today)
        phone.clock.now += 17 * 3600
        await phone.app.handleReminderResponse(id, delivered: delivered)
        #expect(try phone.managers.checkIn.checkIn(on: day)?.adherence?.rawValue == id)
        #expect(try !phone.managers.checkIn.hasCheckedInToday && phone.app.inbox.link == nil)
    }

    @Test func defaultActionOpensCheckInAndExpiredActionReportsError() async throws {
        let delivered = phone.clock.now
        await phone.app.handleReminderResponse("com.apple.UNNotificationDefaultActionIdentifier", delivered: delivered)
        #expect(phone.app.inbox.link == "off://check-in?day=2026-03-18")

        phone.clock.now += 60 * 86_400
        await phone.app.handleReminderResponse("yes", delivered: delivered)
        #expect(await phone.notificationCenter.pending.contains { $0.title == "Your answer was not saved" })
    }
}
