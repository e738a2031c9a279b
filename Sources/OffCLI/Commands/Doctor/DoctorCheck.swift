/// A diagnostic check that `off doctor` runs.
struct DoctorCheck: Sendable {
    let name: String
    /// Returns a description of the result, or `nil` if the check does not apply. Throws if the check fails.
    let run: @MainActor @Sendable (Invocation) async throws -> String?
}
