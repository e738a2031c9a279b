import Testing
import WebUI

@MainActor
@Suite struct WebUINavigationTests {
    enum DismissalMethod: CaseIterable { case button, back, escape, tabClose }

    struct DismissButton: View {
        @Environment(\.dismiss) private var dismiss
        var body: some View { Button("Close") { dismiss() } }
    }

    let model = Model()

    @Test(arguments: DismissalMethod.allCases) func onDismissRunsOnce(method: DismissalMethod) throws {
        let browser = Browser {
            Button("Open") { model.flag = true }
                .fullScreenCover(isPresented: Bindable(model).flag, onDismiss: { model.number += 1 }) {
                    DismissButton()
                }
        }
        try browser.tap("Open")
        #expect(browser.text == "Close")
        #expect(browser.page.depth == 1)
        let closeToken = try browser.token(">Close<")
        let escape = try browser.token("<dialog", attribute: "data-dismiss")
        for _ in 0..<2 {
            switch method {
            case .button: browser.renderer.send(closeToken)
            case .back: browser.renderer.goBack(toDepth: 0)
            case .escape: browser.renderer.send(escape)
            case .tabClose: browser.renderer.close()
            }
            _ = browser.page
        }
        #expect(model.number == 1)
    }

    @Test func coveredViewIsNotRenderedUntilDismissal() throws {
        let browser = Browser {
            NavigationStack {
                NavigationLink("Push") {
                    ReevaluatedView {
                        let _ = model.log.append("drawn")
                        Text("number=\(model.number)")
                        Counter()
                    }
                    .onDisappear { model.text = "gone" }
                }
            }
            .fullScreenCover(isPresented: Bindable(model).flag) { Counter(name: "cover") }
        }
        try browser.tap("Push")
        try browser.tap("add count")
        let coveredToken = try browser.token(">add count<")
        (model.flag, model.number, model.log) = (true, 7, [])
        try browser.tap("add cover")
        browser.renderer.send(coveredToken)
        #expect(browser.page.depth == 2)
        #expect(model.log.isEmpty && model.text.isEmpty)

        browser.renderer.goBack(toDepth: 1)
        #expect(browser.text == "Back number=7 count=1 add count")
        model.flag = true
        browser.renderer.goBack(toDepth: 0)
        #expect(browser.text == "Push" && model.text == "gone")
    }

    @Test func viewAndValuePushesPopInOrderAndPreserveRootState() throws {
        let browser = Browser {
            NavigationStack {
                VStack {
                    Counter()
                    NavigationLink("List") {
                        NavigationLink("Seven", value: 7).navigationTitle("Numbers")
                            .navigationDestination(for: Int.self) { Text("number \($0)").navigationTitle("One") }
                    }
                }
                .navigationTitle("Home")
            }
        }
        try browser.tap("add count")
        let coveredButton = try browser.token(">add count<")
        try browser.tap("List")
        browser.renderer.send(coveredButton)
        try browser.tap("Seven")
        #expect(browser.text == "Numbers One number 7")
        #expect(browser.page.depth == 2)
        browser.renderer.goBack(toDepth: 1)
        #expect(browser.page.title == "Numbers")
        try browser.tap("Home")
        #expect(browser.text == "Home count=1 add count List")
    }

    @Test func goBackRemovesLastPathElement() {
        let browser = Browser {
            NavigationStack(path: Bindable(model).items) {
                Text("root").navigationDestination(for: Int.self) { Text("number \($0)") }
            }
        }
        #expect(browser.text == "Back number 2")
        browser.renderer.goBack(toDepth: 1)
        #expect(model.items == [1])
    }

    @Test func unselectedTabPreservesState() throws {
        let browser = Browser {
            TabView(selection: Bindable(model).number) {
                Tab("One", systemImage: "house", value: 0) { Counter().onAppear { model.log.append("appeared") } }
                Tab("Two", systemImage: "book", value: 1) { Text("second") }
            }
        }
        try browser.tap("add count")
        try browser.tap("Two")
        #expect(!browser.text.contains("count"))
        try browser.tap("One")
        #expect(browser.text.contains("count=1"))
        #expect(model.log == ["appeared", "appeared"])
    }

    @Test func alertAddsCancelButtonAndDismissesAfterAction() throws {
        model.flag = true
        let browser = Browser {
            Text("x").alert("Erase?", isPresented: Bindable(model).flag) {
                Button("Erase", role: .destructive) { model.number += 1 }
            }
        }
        #expect(browser.text == "x Erase? Erase Cancel")
        try browser.tap("Erase")
        #expect(model.number == 1)
        #expect(browser.text == "x")
    }
}
