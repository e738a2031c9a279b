import OffApp
import OffCore
import OffFoundation
import OffRules

extension Command {
    static let gate = Command(
        name: "gate", summary: "Ask whether an address may open now",
        details: "ADDRESS may also be an app, such as instagram. Nothing is recorded, and either answer exits with 0.",
        operands: [Operand("ADDRESS")], examples: ["gate https://www.youtube.com/shorts/1"]
    ) { invocation in
        let text = invocation.operands[0]
        guard let question = Gate.Request(typed: text) else {
            let apps = SocialApp.allCases.map(\.rawValue)
            let hint = ArgumentError.nearest(to: text.trimmed, among: apps).map { " Did you mean '\($0)'?" } ?? ""
            throw Failure(
                code: "invalidAddress", message: "\(text.quoted) is neither an app nor an http or https address.\(hint)"
            )
        }
        let managers = try invocation.managers(for: [.gate])
        let now = managers.clock.now
        let answer = managers.gate.evaluate(question, at: now)
        try invocation.console.report(answer) { (answer.app.map { "\($0.name): " } ?? "") + answer.sentence(at: now) }
    }
}
