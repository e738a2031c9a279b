import OffCore
import OffFoundation
import Testing

struct UrgeTrendTests {
    @Test func weekWithoutDataHasNilValues() {
        var days = HistoryFixture("kk..... ....... k.").addingPauses(on: [0, 0, 1], hour: 22, .resisted).addingPauses(
            on: [1], hour: 9, .abandoned)
        days.edit(1) { $0.urgeLevel = .persistent }
        let trend = UrgeWeek.trend(dayHistory: days.dayHistory, urges: days.records.urges)
        #expect(trend.map(\.week.description).suffix(3) == ["2026-03-02", "2026-03-09", "2026-03-16"])
        #expect(trend.map(\.meanLevel) == [nil, nil, nil, nil, nil, 1.5, nil, 1])
        #expect(trend.map(\.pauses) == [nil, nil, nil, nil, nil, 4, nil, 0])
        #expect(trend.map(\.shareResisted) == [nil, nil, nil, nil, nil, 0.75, nil, nil])
    }

    @Test func urgeAfterMidnightBelongsToPreviousDay() {
        let days = HistoryFixture("kkkkkkk").addingPauses(on: [4, 4], hour: 1, .gaveIn, need: .tiredness)
            .addingPauses(on: [0], hour: 15, .resisted, need: .anxiety)
        let pattern = UrgePattern(days.records.urges, at: days.now)
        #expect(pattern.count(on: .fri, hour: 1) == 2)
        #expect(pattern.hours.first == 4)
        #expect(pattern.needs.map(\.need) == [.tiredness, .anxiety])
        #expect(pattern.summary == "Urges came most often between 01:00 and 02:00, and most on Fridays.")
    }
}
