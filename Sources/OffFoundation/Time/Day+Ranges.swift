extension Day {
    /// The range of valid Days for a record.
    package static let all = Day(number: -1_000_000)...Day(number: 1_000_000)

    /// The 180 Days through this one. Only their pauses and usage are loaded, which bounds memory use.
    package var recentDays: ClosedRange<Day> { (self - 179)...self }
}
