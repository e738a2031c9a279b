import Foundation
import Testing
import WebUI

@testable import OffServer

@MainActor
@Suite struct TabHostTests {
    @MainActor
    @Observable
    final class Counter {
        var count = 0
        @ObservationIgnored var tabs: [BrowserTab] = []
    }

    struct Screen: View {
        let counter: Counter
        var body: some View {
            Text("count \(counter.count)")
            Button("Add") { counter.count += 1 }
        }
    }

    let counter = Counter()
    let host: TabHost

    init() {
        var limits = TabHost.Limits()
        limits.tabs = 3
        host = TabHost(limits: limits)
    }

    func request(_ method: String, _ target: String, headers: HTTPHeaders = [:], body: Data = Data()) async
        -> HTTPResponse
    {
        let request = HTTPRequest(method: method, target: target, headers: headers, body: body)
        let pages = host.pages(at: ["/"]) { tab in
            counter.tabs.append(tab)
            return AnyView(Screen(counter: counter))
        }
        return await (host.routes + pages).first { $0.path == request.path }?.handler(request) ?? .notFound
    }

    func open() async throws -> (tab: BrowserTab, button: String) {
        let html = String(decoding: await request("GET", "/").body, as: UTF8.self)
        let token = try #require(html.components(separatedBy: "data-on=\"").last).prefix { $0 != "\"" }
        return (try #require(counter.tabs.last), String(token))
    }

    func post(_ numbers: [Int] = [], token: String = "", to id: String, performed: Int = 0) async throws -> HTTPResponse
    {
        let events = numbers.map { EventBatch.Event(number: $0, token: token, value: "") }
        let body = try JSONEncoder().encode(EventBatch(events: events, revision: 1, performed: performed))
        return await request("POST", "/tab/events?tab=\(id)", body: body)
    }

    func update(in response: HTTPResponse) throws -> TabUpdate {
        try JSONDecoder().decode(TabUpdate.self, from: response.body)
    }

    @Test func initialResponseContainsPageAndStrictCSP() async {
        let response = await request("GET", "/")
        #expect(String(decoding: response.body, as: UTF8.self).contains("count 0"))
        #expect(response.headers["Content-Security-Policy"]?.contains("default-src 'none'; script-src 'self';") == true)
        #expect(response.headers["Content-Security-Policy"]?.contains("unsafe") == false)
    }

    @Test func eventsAreAppliedOnceInOrder() async throws {
        let (tab, button) = try await open()
        _ = try await post([1], token: button, to: tab.id)
        let tabUpdate = try update(in: await post([1, 2, 4], token: button, to: tab.id))
        #expect(counter.count == 2)
        #expect(tabUpdate.applied == 2)
        #expect(tabUpdate.html?.contains("count 2") == true)
    }

    @Test func unchangedPageIsNotResent() async throws {
        let (tab, _) = try await open()
        #expect(try update(in: await post(to: tab.id)).html == nil)
    }

    @Test(arguments: [
        "", "{}", "[[[[", #"{"events":[{"number":1e99,"token":"","value":""}],"revision":0,"performed":0}"#,
    ])
    func malformedEventsAreRejected(body: String) async throws {
        let (tab, _) = try await open()
        #expect(await request("POST", "/tab/events?tab=\(tab.id)", body: Data(body.utf8)).status == 400)
    }

    @Test func tabFromPreviousServerGetsRestartedError() async throws {
        let response = try await post(to: "00000000.gone")
        #expect(response.status == 410)
        #expect(String(decoding: response.body, as: UTF8.self).contains("restarted"))
    }

    @Test func tabLimitEvictsUnusedTabsFirst() async throws {
        let (tab, _) = try await open()
        _ = try await post(to: tab.id)
        for _ in 0..<10 { _ = try await open() }
        #expect(host.tabCount == 3)
        #expect(try await post(to: tab.id).status == 200)
        #expect(try await post(to: counter.tabs[1].id).status == 410)
    }

    @Test func idleTabIsEvictedUnlessStreaming() async throws {
        _ = try await open()
        let (listening, _) = try await open()
        _ = await request("GET", "/tab/stream?tab=\(listening.id)")
        host.evictIdleTabs(now: .now + 13 * 3600)
        #expect(host.tabCount == 1)
        #expect(try await post(to: listening.id).status == 200)
    }

    @Test func prefetchOpensNoTab() async {
        _ = await request("GET", "/", headers: ["Sec-Purpose": "prefetch;prerender"])
        #expect(host.tabCount == 0)
    }

    @Test func requestIsResentUntilAcknowledged() async throws {
        let (tab, _) = try await open()
        tab.save(Data("x".utf8), named: "a.json", mediaType: "application/json")
        for _ in 0..<2 { #expect(try update(in: await post(to: tab.id)).requests.map(\.kind) == [.download]) }
        #expect(try update(in: await post(to: tab.id, performed: 1)).requests.isEmpty)
        #expect(await request("GET", "/tab/download?tab=\(tab.id)&id=1").body == Data("x".utf8))
        #expect(await request("GET", "/tab/download?tab=\(tab.id)&id=1").status == 404)
    }

    @Test(arguments: ["//elsewhere.test/", "/\\elsewhere.test", "/\t/elsewhere.test", "javascript:alert(1)"])
    func navigationRejectsProtocolRelativeAndScriptURLs(address: String) async throws {
        let (tab, _) = try await open()
        tab.show(address: address)
        tab.leave(for: address)
        let tabUpdate = try update(in: await post(to: tab.id))
        #expect(tabUpdate.address == nil && tabUpdate.requests.isEmpty)
    }

    @Test func oversizedUploadThrowsTooLarge() async throws {
        let (tab, _) = try await open()
        let choice = Task { try await tab.chooseFile(extensions: ["json"]) }
        while try update(in: await post(to: tab.id)).requests.isEmpty { await Task.yield() }
        tab.files.cancelUpload(report: "1 tooLarge")
        await #expect(throws: UploadError.tooLarge(limit: 16 << 30)) { try await choice.value }
    }

    @Test func closingTabCancelsFileChooser() async throws {
        let (tab, _) = try await open()
        let choice = Task { try await tab.chooseFile(extensions: []) }
        while try update(in: await post(to: tab.id)).requests.isEmpty { await Task.yield() }
        _ = await request("POST", "/tab/close?tab=\(tab.id)")
        #expect(try await choice.value == nil)
    }
}
