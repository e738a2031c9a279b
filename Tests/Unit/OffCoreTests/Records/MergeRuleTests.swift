import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffRules
@testable import OffStorage

@Suite struct MergeRuleTests {
    private let noon = instant("2026-03-18T12:00:00Z")
    private let kind = CheckInSnapshot.kind

    private func checkIn(_ draft: CheckInDraft, after seconds: Double = 0) -> CheckInSnapshot {
        CheckInSnapshot(draft, day: day("2026-03-18"), updatedAt: noon + seconds)
    }

    private func merged(_ one: CheckInSnapshot, _ other: CheckInSnapshot) throws -> CheckInSnapshot {
        try CheckInSnapshot(kind.merge(one.copy, other.copy))
    }

    @Test func mergeKeepsEditsToDifferentFields() throws {
        let first = checkIn(CheckInDraft(adherence: .yes, ratings: ratings([.focus: 2]), note: "first"))
        let note = first.edited(
            to: CheckInDraft(adherence: .yes, ratings: ratings([.focus: 2]), note: "second"), at: noon + 5)
        let focus = first.edited(to: CheckInDraft(ratings: ratings([.focus: 7]), note: "first"), at: noon + 9)
        let mergedCheckIn = try merged(note, focus)
        #expect(mergedCheckIn.draft == CheckInDraft(ratings: ratings([.focus: 7]), note: "second"))
        #expect(mergedCheckIn.otherEdits.isEmpty)
    }

    @Test func measurementWrongFlagMergesIndependentlyAndIsRevertible() throws {
        let first = checkIn(CheckInDraft(adherence: .yes))
        let wrong = first.edited(to: CheckInDraft(adherence: .yes, measurementWrong: true), at: noon + 5)
        let mergedCheckIn = try merged(
            wrong, first.edited(to: CheckInDraft(adherence: .yes, note: "later"), at: noon + 9))
        #expect(mergedCheckIn.draft == CheckInDraft(adherence: .yes, measurementWrong: true, note: "later"))
        #expect(try merged(mergedCheckIn.edited(to: first.draft, at: noon + 20), wrong).draft == first.draft)
    }

    @Test func conflictingNoteIsRetainedUntilResolved() throws {
        let (early, late) = (checkIn(CheckInDraft(note: "early")), checkIn(CheckInDraft(note: "late"), after: 60))
        let edited = try merged(early, late).edited(to: CheckInDraft(adherence: .no, note: "later"), at: noon)
        let other = try #require(edited.otherEdits.first)
        #expect((edited.note, other.draft, other.at) == ("later", CheckInDraft(note: "early"), noon))

        for (settled, note) in [
            (edited.keeping(other, at: noon), "early"), (edited.removing(other, at: noon), "later"),
        ] {
            let remerged = try merged(merged(settled, early), late)
            #expect((remerged.draft, remerged.otherEdits) == (CheckInDraft(adherence: .no, note: note), []))
        }
    }

    @Test func replacedNoteIsNotRetained() throws {
        let edited = checkIn(CheckInDraft(note: "a secret")).edited(to: CheckInDraft(note: "plain"), at: noon)
        #expect(!String(decoding: try JSONEncoder.off().encode(edited), as: UTF8.self).contains("secret"))
    }

    @Test(arguments: UInt64(1)...6) func mergeIsOrderIndependentAndIdempotent(seed: UInt64) throws {
        var random = SeededRandom(seed: seed)
        let id = random.recordID()
        for kind in [CheckInSnapshot.kind, BreakSnapshot.kind, BaselineRating.kind] {
            func makeRandomCopy() throws -> RecordCopy {
                let (number, at) = (random.number(in: 1...3), noon + Double(random.number(in: 0...2)))
                let draft = CheckInDraft(
                    ratings: ratings([random.pick([.focus, .drive]): number]), note: random.pick(["", "a", "b"]))
                switch kind.table {
                case "check_in": return try CheckInSnapshot(draft, day: Day(number: 1), updatedAt: at).copy
                case "baseline": return try BaselineRating(id: .focus, rating: number, changedAt: at).copy
                default:
                    return try BreakSnapshot(id: id, from: Day(number: 1), through: Day(number: number), updatedAt: at)
                        .copy
                }
            }
            var copies = [try makeRandomCopy(), try makeRandomCopy()]
            for _ in 0..<12 {
                let old = random.pick(copies)
                let next =
                    random.nextBool(0.2) ? kind.removal(of: old) : kind.superseding(old, with: try makeRandomCopy())
                #expect(kind.merge(old, next) == next)
                copies.append(random.nextBool(0.3) ? kind.merge(next, random.pick(copies)) : next)
            }
            let results = (0..<5).map { _ in (copies + copies).shuffled(using: &random).reduce(copies[0], kind.merge) }
            #expect(results.allSatisfy { $0 == results[0] })
        }
    }
}
