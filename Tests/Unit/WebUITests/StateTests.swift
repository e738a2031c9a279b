import Testing
import WebUI

@MainActor
@Suite struct WebUIStateTests {
    let model = Model()

    @Test func siblingViewsHaveIndependentState() throws {
        let browser = Browser {
            Counter(name: "a")
            Counter(name: "b")
        }
        try browser.tap("add b")
        #expect(browser.text == "a=0 add a b=1 add b")
    }

    @Test func buttonStyleReadingEnvironmentIsDeallocated() {
        struct Style: ButtonStyle {
            @Environment(\.isEnabled) private var isEnabled
            let model: Model

            init(_ model: Model) { self.model = model }

            func makeBody(configuration: Configuration) -> some View { configuration.label.opacity(isEnabled ? 1 : 0) }
        }
        weak var weakModel: Model?
        func makeStyle() -> Style {
            let style = Style(Model())
            weakModel = style.model
            return style
        }
        let browser = Browser { ReevaluatedView { if !model.flag { Button("Go") {}.buttonStyle(makeStyle()) } } }
        #expect(browser.text == "Go")
        model.flag = true
        #expect(browser.text.isEmpty)
        #expect(weakModel == nil)
    }

    @Test func branchChangeResetsState() throws {
        let browser = Browser { ReevaluatedView { if model.flag { Counter() } else { Counter() } } }
        try browser.tap("add count")
        model.flag = true
        #expect(browser.text.hasPrefix("count=0"))
        model.flag = false
        #expect(browser.text.hasPrefix("count=0"))
    }

    @Test func forEachPreservesStateByRowID() throws {
        let browser = Browser { ReevaluatedView { ForEach(model.items, id: \.self) { Counter(name: "r\($0)") } } }
        try browser.tap("add r2")
        model.items = [2, 3]
        #expect(browser.text == "r2=1 add r2 r3=0 add r3")
    }

    @Test func idChangeResetsState() throws {
        let browser = Browser { ReevaluatedView { Counter().id(model.number) } }
        try browser.tap("add count")
        model.number = 1
        #expect(browser.text.hasPrefix("count=0"))
    }

    @Test func staleButtonTokenIsIgnored() throws {
        let browser = Browser {
            ReevaluatedView {
                if model.flag { Button("Erase") { model.log.append("erased") } }
                Button(model.flag ? "Delete" : "Save") { model.log.append("pressed") }
            }
        }
        let saveToken = try browser.token(">Save<")
        model.flag = true
        let eraseToken = try browser.token(">Erase<")
        browser.renderer.send(saveToken)
        model.flag = false
        _ = browser.page
        model.flag = true
        browser.renderer.send(eraseToken)
        #expect(model.log.isEmpty)
    }

    @Test func disabledButtonIgnoresEvents() throws {
        let browser = Browser {
            ReevaluatedView { Button("Save") { model.number += 1 }.disabled(false).disabled(model.flag) }
        }
        let token = try browser.token(">Save<")
        model.flag = true
        browser.renderer.send(token)
        #expect(model.number == 0)
        #expect(browser.html.contains("disabled="))
    }

    @Test func optionalEnvironmentObjectResolvesFromNearestAncestor() {
        struct Reader: View {
            @Environment(Model.self) private var model: Model?
            var body: some View { Text(model?.text ?? "none") }
        }
        model.text = "near"
        let browser = Browser {
            Reader()
            Reader().environment(model).environment(Model())
            Reader().environment(Model?.none).environment(model)
        }
        #expect(browser.text == "none near none")
    }

    @Test func multipleChangesTriggerOneRender() async {
        let browser = Browser { ReevaluatedView { Text("\(model.number) \(model.text)") } }
        browser.renderer.onChange = { model.log.append("changed") }
        _ = browser.page
        model.number = 1
        model.text = "x"
        await yieldToPendingTasks()
        #expect(model.log == ["changed"])
        #expect(browser.text == "1 x")
    }

    @Test func equalStateWriteDoesNotTriggerRender() throws {
        struct Setter: View {
            @State private var value: Int? = 1
            let model: Model
            var body: some View {
                model.log.append("\(value ?? 0)")
                return ForEach([1, 2, nil], id: \.self) { new in Button("set \(new ?? 0)") { value = new } }
            }
        }
        let browser = Browser { Setter(model: model) }
        for title in ["set 1", "set 2", "set 2", "set 0", "set 1"] { try browser.tap(title) }
        #expect(model.log == ["1", "2", "0", "1"])
    }

    @Test func taskIsCancelledOnIDChangeOrViewRemoval() async {
        let browser = Browser {
            ReevaluatedView {
                if !model.flag {
                    Text("x").task(id: model.number) { [number = model.number] in
                        try? await Task.sleep(for: .seconds(60))
                        model.log.append("ended \(number)")
                    }
                }
            }
        }
        _ = browser.page
        model.number = 1
        _ = browser.page
        while model.log.isEmpty { await yieldToPendingTasks() }
        #expect(model.log == ["ended 0"])
        model.flag = true
        _ = browser.page
        while model.log.count < 2 { await yieldToPendingTasks() }
        #expect(model.log == ["ended 0", "ended 1"])
    }

    @Test func onAppearAndOnChangeApplyInSameRender() {
        let browser = Browser {
            ReevaluatedView {
                Text(model.text).onAppear { model.number += 1 }
                    .onChange(of: model.number) { old, new in model.text = "\(old) to \(new)" }
            }
        }
        #expect(browser.text == "0 to 1")
    }

    @Test func renderTerminatesWhenStateChangesEveryPass() {
        let browser = Browser {
            ReevaluatedView { Text("busy").onChange(of: model.number, initial: true) { model.number += 1 } }
        }
        #expect(browser.text == "busy")
    }

    @Test func closeDeallocatesViewState() throws {
        struct Holder: View {
            @State private var ownedModel = Model()
            let report: (Model) -> Void
            var body: some View { Button("go") { report(ownedModel) } }
        }
        weak var weakModel: Model?
        let browser = Browser { ReevaluatedView { Holder { weakModel = $0 } } }
        try browser.tap("go")
        #expect(weakModel != nil)
        browser.renderer.close()
        #expect(weakModel == nil)
    }

    @Test func previewsAreListedAndSelectedByName() {
        struct Previews: PreviewProvider {
            static var previews: some View {
                Text("one").previewDisplayName("First")
                Text("two").previewDisplayName("Second")
            }
        }
        #expect(Previews.previewNames == ["First", "Second"])
        #expect(Browser { Previews.preview(named: "Second") }.text == "two")
    }
}
