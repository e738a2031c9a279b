import OffCore
import OffFoundation
import OffUI

/// Edits the consents to record and to send events, and lists all recorded events.
struct AnalyticsScreen: View {
    @Environment(AnalyticsManager.self) private var analytics
    @Environment(ClockManager.self) private var clock
    @State private var isErasing = false

    var body: some View {
        Page("Analytics", subtitle: "Which parts of Off you use. Never a rating, a note, a search or a site.") {
            consentCard
            eventLogCard
            Card("All that can be recorded", subtitle: "Each is kept as its name and its time, and nothing else.") {
                TitleAndDetail(
                    "That you opened", detail: AnalyticsEvent.Screen.allCases.map(\.displayText).listed(with: "or"))
                TitleAndDetail(
                    "Or that you", detail: AnalyticsEvent.Action.allCases.map(\.displayText).listed(with: "or"))
            }
        }
        .alert("Erase the record?", isPresented: $isErasing) {
            Button("Erase", role: .destructive) { analytics.erase() }
            Button("Keep it", role: .cancel) {}
        } message: {
            Text("Your check-ins and plan are not touched. Events that were already sent cannot be called back.")
        }
    }
}

extension AnalyticsScreen {
    private var consentCard: some View {
        Card {
            ExplainedToggle(
                "Keep a record here", detail: "The latest \(AnalyticsManager.eventLimit) events, on this device.",
                isOn: Binding(get: { analytics.isRecording }, set: { analytics.setRecording($0) }))
            if let host = analytics.host {
                Divider()
                ExplainedToggle(
                    "Send it to TelemetryDeck",
                    detail: "For whoever gave you this copy of Off. The name of each new event goes to \(host) with "
                        + "a random id. That server also sees when it arrives, and your IP address.",
                    isOn: Binding(get: { analytics.isSending }, set: { analytics.setSending($0) })
                )
                .disabled(!analytics.isRecording)
            } else {
                Notice("This copy of Off has nowhere to send it, so the record cannot leave.")
            }
            if let error = analytics.error ?? analytics.sendingError { ErrorNotice(error) }
        }
    }

    private var eventLogCard: some View {
        Card("Your record", subtitle: analytics.events.isEmpty ? nil : analytics.events.count.counting("event")) {
            if analytics.events.isEmpty {
                EmptyState(
                    "Nothing is recorded",
                    message: analytics.isRecording
                        ? "Events will appear here as you use Off."
                        : "It stays that way unless you switch it on above.",
                    icon: .eye)
            } else {
                PaginatedList(analytics.events, pageSize: 15, row: row)
                Button("Erase the record", role: .destructive) { isErasing = true }.buttonStyle(.secondary)
            }
        }
    }

    private func row(for entry: AnalyticsSnapshot) -> some View {
        let moment = clock.now.calendar.moment(at: entry.at)
        let day = moment.date.name(relativeTo: clock.now.date).sentenceCased
        let deliveryStatus =
            switch entry.delivery {
            case .local: "Only here"
            case .waiting: "To be sent"
            case .sent: "Sent"
            }
        return HStack(spacing: Theme.Space.medium) {
            TitleAndDetail(entry.event.displayText, detail: "\(day) at \(moment.time.name)")
            Text(deliveryStatus).secondaryStyle(.footnote).fixedSize()
        }
    }
}

struct AnalyticsScreenPreviews: PreviewProvider {
    static var previews: some View {
        AnalyticsScreen().withPreviewManagers().previewDisplayName("Not agreed")
    }
}
