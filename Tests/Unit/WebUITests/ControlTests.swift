import Testing
import WebUI

@MainActor
@Suite struct WebUIControlTests {
    let model = Model()

    @Test func userTextIsEscaped() {
        model.text = "<\u{338}script>\"&**b**"
        let html = Browser {
            Text(model.text).accessibilityLabel(model.text)
            TextField("Note", text: Bindable(model).text)
            TextField("Note", text: Bindable(model).text, axis: .vertical)
        }.html
        #expect(html.components(separatedBy: "script&gt;&quot;&amp;**b**").count == 5)
        #expect(!html.utf8.contains("<\u{338}".utf8))
    }

    @Test func secureFieldValueIsNotRendered() throws {
        let browser = Browser { SecureField("Key", text: Bindable(model).text) }
        try browser.enter("hunter2", in: "<input")
        #expect(model.text == "hunter2")
        #expect(!browser.html.contains("hunter2"))
    }

    @Test(arguments: ["javascript:alert(1)", "data:text/html,x", "file:///notes"])
    func nonHTTPURLIsNotRenderedAsLink(address: String) throws {
        let url = try #require(URL(string: address))
        var text = AttributedString("read")
        text.link = url
        let browser = Browser {
            Link("Open", destination: url)
            Text(text)
        }
        #expect(browser.text == "Open read")
        #expect(!browser.html.contains("href"))
    }

    @Test(arguments: [("7.4", 7), ("99", 10), ("-3", 1), ("nan", 5), ("inf", 5), ("", 5)])
    func sliderClampsAndRoundsInput(input: String, expected: Int) throws {
        model.number = 5
        let value = Binding(get: { Double(model.number) }, set: { model.number = Int($0) })
        try Browser { Slider(value: value, in: 1...10, step: 1) }.enter(input, in: "<input")
        #expect(model.number == expected)
    }

    @Test func pickerSelectsByTagOrRowID() throws {
        let browser = Browser {
            Picker("Number", selection: Bindable(model).number) {
                Text("none").tag(0)
                ForEach([4, 5], id: \.self) { Text("item \($0)") }
            }
        }
        try browser.enter(try browser.token(">item 5<", attribute: "value"), in: "<select")
        #expect(model.number == 5)
        try browser.enter("no such option", in: "<select")
        #expect(model.number == 5)
    }

    /// The model's date is 12:00 UTC on 18 March 2026, which is 21:00 in Tokyo.
    @Test(arguments: [("2026-03-20", 2), ("2026-04-30", 3), ("2026-02-30", 0), ("", 0), ("99999999999-01-01", 0)])
    func datePickerPreservesTimeAndClampsToRange(input: String, daysLater: Int) throws {
        let start = model.date
        let tokyo = try #require(TimeZone(identifier: "Asia/Tokyo"))
        let browser = Browser {
            DatePicker("Day", selection: Bindable(model).date, in: ...(start + 3 * 86_400), displayedComponents: .date)
                .environment(\.timeZone, tokyo)
        }
        try browser.enter(input, in: "<input")
        #expect(model.date.timeIntervalSince(start) == Double(daysLater * 86_400))
    }

    @Test func timePickerUsesEnvironmentTimeZone() throws {
        let tokyo = try #require(TimeZone(identifier: "Asia/Tokyo"))
        let browser = Browser {
            DatePicker("At", selection: Bindable(model).date, displayedComponents: .hourAndMinute)
                .environment(\.timeZone, tokyo)
        }
        #expect(browser.html.contains("value=\"21:00\""))
        try browser.enter("09:00", in: "<input")
        #expect(model.date.timeIntervalSince1970 == 1_773_792_000)
    }

    @Test func accessibilityModifiersApplyToWrappedControl() {
        let html = Browser {
            Button("3") {}.padding().frame(width: 60).accessibilityLabel("Focus 3").accessibilityAddTraits(.isSelected)
        }.html
        let button = html.split(separator: "<").first { $0.hasPrefix("button") } ?? ""
        #expect(button.contains("aria-label=\"Focus 3\"") && button.contains("aria-pressed=\"true\""))
    }

    @Test func announcementFromTaskIsSentToOriginatingRenderer() async throws {
        let browser = Browser { Button("Save") { Task { AccessibilityNotification.Announcement("Saved").post() } } }
        var requests: [Renderer.Request] = []
        browser.renderer.onRequest = { requests.append($0) }
        try browser.tap("Save")
        await yieldToPendingTasks()
        #expect(requests == [.announce("Saved")])
    }
}
