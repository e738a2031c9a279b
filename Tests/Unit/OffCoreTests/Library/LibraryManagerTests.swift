import Foundation
import Testing

@testable import OffCore
@testable import OffFoundation
@testable import OffStorage

/// The parameterized tests run against both the SQLite store and the mock store.
@MainActor @Suite struct LibraryManagerTests {
    private let address = "https://articles.test/index.json"
    private let service = MockLibraryService()
    private let settings = MockSettingsStore(MockDatabase())
    private let clock = MockClock(now: Date(milliseconds: 1_773_847_200_000))
    private let indexArticle = ArticleSnapshot(
        id: "queue", title: "In a 'queue' 眠い", category: "In the moment", occasions: [.anxiety, .slip],
        markdown: "Stand there.", isFromIndex: true)

    private func store(sqlite: Bool) throws -> any LibraryStore {
        sqlite ? SQLiteLibraryStore(try Database.inMemory()) : MockLibraryStore()
    }

    private func makeManager(_ store: any LibraryStore = MockLibraryStore()) -> LibraryManager {
        let library = LibraryManager(store: store, settings: settings, service: service, clock: clock)
        library.load()
        return library
    }

    private func makeManagerWithIndex(_ store: any LibraryStore = MockLibraryStore()) async -> LibraryManager {
        let library = makeManager(store)
        service.answer(with: .success(.edition([indexArticle], etag: "one")))
        #expect(await library.setIndex(at: address))
        return library
    }

    @Test func readMarkPersistsAndCanBeCleared() {
        makeManager().mark(MockLibraryService.articles[1], asRead: true)
        let library = makeManager()
        library.mark(MockLibraryService.articles[1], asRead: true)
        #expect(library.readIDs == ["night"])
        library.mark(MockLibraryService.articles[1], asRead: false)
        #expect(makeManager().readCount == 0)
    }

    @Test func legacyReadListAppliesUntilAnArticleIsUnmarked() throws {
        try settings.set(["night", "wave"], for: .portable("articlesRead"), at: clock.now)
        makeManager().mark(MockLibraryService.articles[1], asRead: false)
        #expect(makeManager().readIDs == ["wave"])
    }

    @Test func suggestionPrefersBestUnreadMatch() {
        let library = makeManager()
        let tired = ReadingOccasion(pauseFor: .tiredness)
        #expect(library.suggestion(for: tired)?.id == "night")
        library.mark(MockLibraryService.articles[1], asRead: true)
        #expect(library.suggestion(for: tired)?.id == "wave")
        library.mark(MockLibraryService.articles[0], asRead: true)
        #expect(library.suggestion(for: tired)?.id == "night")
    }

    @Test(arguments: UrgeNeed.allCases) func everyUrgeNeedMapsToOccasion(need: UrgeNeed) {
        #expect(ReadingOccasion(pauseFor: need).rawValue == need.rawValue)
    }

    @Test(arguments: [true, false]) func indexArticlesAreCategorizedAndCached(sqlite: Bool) async throws {
        let store = try store(sqlite: sqlite)
        _ = await makeManagerWithIndex(store)
        let library = makeManager(store)
        #expect(library.categories.map { $0.articles.map(\.id) } == [["wave", "queue"], ["night"]])
        #expect(library.articles.last == indexArticle)
        #expect(service.etagsSent == [nil])
    }

    @Test(arguments: [true, false]) func unchangedIndexKeepsCachedArticles(sqlite: Bool) async throws {
        let library = await makeManagerWithIndex(try store(sqlite: sqlite))
        service.answer(with: .success(.unchanged))
        clock.now += 60
        #expect(await library.checkIndex())
        #expect(service.etagsSent == [nil, "one"])
        #expect(library.indexArticleCount == 1)
        #expect(library.index?.checkedAt == clock.now)
    }

    @Test(arguments: [true, false]) func updatedIndexReplacesSearchResults(sqlite: Bool) async throws {
        let library = await makeManagerWithIndex(try store(sqlite: sqlite))
        #expect(await library.search("stand") == [indexArticle])
        service.answer(with: .success(.edition([], etag: nil)))
        #expect(await library.checkIndex())
        #expect(await library.search("stand").isEmpty)
    }

    @Test(arguments: [true, false]) func removeIndexDeletesItsArticles(sqlite: Bool) async throws {
        let store = try store(sqlite: sqlite)
        #expect(await makeManagerWithIndex(store).removeIndex())
        #expect(try store.loadArticles().isEmpty)
        #expect(makeManager(store).index == nil)
    }

    @Test func failedFetchKeepsCacheAndAddress() async {
        let library = await makeManagerWithIndex()
        service.answer(with: .failure(.indexRefused(status: 500)))
        #expect(await !library.setIndex(at: "https://other.test/index.json"))
        #expect(library.indexError == .indexRefused(status: 500))
        #expect(library.index?.address.absoluteString == address)
        #expect(library.indexArticleCount == 1)
        #expect(service.etagsSent == [nil, nil], "one server's ETag is never sent to another")
    }

    @Test func indexCannotOverrideBuiltInArticle() async {
        let library = makeManager()
        let conflictingArticle = ArticleSnapshot(
            id: "wave", title: "Buy", category: "Ads", markdown: "Now", isFromIndex: true)
        service.answer(with: .success(.edition([conflictingArticle], etag: nil)))
        await library.setIndex(at: address)
        #expect(library.articles == MockLibraryService.articles)
    }

    @Test(arguments: ["", "articles.test", "file:///index.json", "https://me:secret@articles.test/"])
    func invalidIndexAddressIsNotFetched(text: String) async {
        let library = makeManager()
        #expect(await !library.setIndex(at: text))
        #expect(library.indexError == .invalidIndexAddress(text))
        #expect(service.etagsSent.isEmpty)
    }

    @Test func indexIsCheckedDailyAndHourlyAfterFailure() async {
        let library = await makeManagerWithIndex()
        service.answer(with: .failure(.indexRefused(status: 503)))
        for (hours, expectedFetchCount) in [(23.0, 1), (1, 2), (0.5, 2), (0.5, 3)] {
            clock.now += hours * 3600
            await library.checkIndexIfDue()
            #expect(service.etagsSent.count == expectedFetchCount)
        }
    }
}
