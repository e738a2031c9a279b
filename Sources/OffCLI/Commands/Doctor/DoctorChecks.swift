extension DoctorCheck {
    /// All checks in display order.
    static let all: [DoctorCheck] = [
        .dataDirectory,
        .database,
        .backups,
        .features,
        .clock,
        .libraries,
        .languageModel,
        .articleIndex,
        .analytics,
        .supporter,
        .devices,
        .reminders,
        .sync,
    ]
}
