import OffCore
import OffRules
import OffTransfer
import OffUI

/// Displays the current import step, or `start` if no import is in progress.
struct ImportFlow<Start: View>: View {
    @Environment(TransferManager.self) private var transfer

    private let adopt: (@MainActor (PlanDraft) -> Void)?
    private let start: Start

    /// - Parameter adopt: Receives the plan suggested from the history. If `nil`, no plan is suggested.
    init(adopt: (@MainActor (PlanDraft) -> Void)? = nil, @ViewBuilder start: () -> Start) {
        self.adopt = adopt
        self.start = start()
    }

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.regular) {
            switch transfer.state {
            case .idle:
                start
            case .failed(let error):
                start
                ErrorNotice(error)
            case .reading(let name, let progress):
                progressView("Reading \(name)", progress: progress)
            case .asking(let question, let draft):
                ImportQuestionForm(question: question).id(draft.name)
            case .ready(let report, _):
                ImportReview(report: report, adopt: adopt)
            case .saving(let name, let progress):
                progressView("Saving \(name)", progress: progress)
            case .done(let report):
                let summary = report.summary(isDone: true)
                Notice(summary, kind: .success).announcing(summary)
                Button("Done", action: transfer.cancel).buttonStyle(.secondary)
            }
        }
        .onDisappear(perform: transfer.dismissOutcome)
    }

    @ViewBuilder private func progressView(_ title: String, progress: Double) -> some View {
        ProgressView(title, value: progress)
        Button("Cancel", action: transfer.cancel).buttonStyle(.secondary)
    }
}

/// Opens the file chooser and starts reading the selected file.
struct ChooseFileButton: View {
    @Environment(ClockManager.self) private var clock
    @Environment(TransferManager.self) private var transfer
    @Environment(\.fileChooser) private var fileChooser
    @State private var error: (any Error)?

    private let title: String

    init(_ title: String) { self.title = title }

    var body: some View {
        Button(title) { Task { await chooseAndReadFile() } }
        if let error { ErrorNotice(error) }
    }

    private func chooseAndReadFile() async {
        do {
            error = nil
            // No extension filter is set, because a browser history file has no extension.
            guard let file = try await fileChooser.chooseFile(extensions: []) else { return }
            await transfer.read(ImportFile(file.url, name: file.name), keeping: file, at: clock.currentMoment())
        } catch {
            self.error = error
        }
    }
}
