extension Command {
    static let doctor = Command(
        name: "doctor", summary: "Check the data, the libraries and each service that is set up",
        details: "It exits with 1 if it finds a fault."
    ) { invocation in
        var results: [CheckResult] = []
        for check in DoctorCheck.all {
            do {
                guard let detail = try await check.run(invocation) else { continue }
                results.append(CheckResult(name: check.name, ok: true, detail: detail))
            } catch {
                // A storage error fails every check that opens the database, so duplicates are reported once.
                let failure = Failure(error)
                guard !results.contains(where: { $0.detail == failure.message }) else { continue }
                results.append(CheckResult(name: check.name, ok: false, detail: failure.message, code: failure.code))
            }
        }

        let firstFailure = results.first { !$0.ok }.map { Failure(code: $0.code ?? "failed", message: $0.detail) }
        try invocation.console.report(DoctorReport(ok: firstFailure == nil, checks: results, error: firstFailure)) {
            let width = results.map(\.name.count).max() ?? 0
            let lines = results.map { result in
                let mark = result.ok ? invocation.console.styled("✓", .green) : invocation.console.styled("✗", .red)
                return "\(mark) \(result.name.padded(to: width))  \(result.detail)"
            }
            return lines.joined(separator: "\n")
        }
        guard let firstFailure else { return }
        invocation.console.warn(firstFailure.message)
        throw ExitStatus.failed
    }
}

private struct CheckResult: Encodable {
    let name: String
    let ok: Bool
    let detail: String
    var code: String?

    private enum CodingKeys: String, CodingKey {
        case name = "name"
        case ok = "ok"
        case detail = "detail"
        case code = "code"
    }
}

private struct DoctorReport: Encodable {
    let ok: Bool
    let checks: [CheckResult]
    /// The error of the first failed check.
    let error: Failure?

    private enum CodingKeys: String, CodingKey {
        case ok = "ok"
        case checks = "checks"
        case error = "error"
    }
}
