import OffFoundation

extension Rule: Codable {
    private enum CodingKeys: String, CodingKey {
        case name = "name"
        case apps = "apps"
        case feedsOnly = "feedsOnly"
        case sites = "sites"
        case wholePlan = "wholePlan"
        case except = "except"
        case days = "days"
        case boundary = "boundary"
        case dailyMinutes = "dailyMinutes"
        case dailyOpens = "dailyOpens"
        case dailyPasses = "dailyPasses"
        case strict = "strict"
        case pauseFirst = "pauseFirst"
        case hideSuggestions = "hideSuggestions"
    }

    package init(from decoder: any Decoder) throws {
        let name = try decoder.container(keyedBy: CodingKeys.self).decodeIfPresent(String.self, forKey: .name)
        try self.init(named: name, from: decoder)
    }

    /// Takes `name` separately, because a plan's first rule shares the plan's JSON object and its `name` key.
    init(named name: String?, from decoder: any Decoder) throws {
        let fields = try decoder.container(keyedBy: CodingKeys.self)
        func decodeList<Element: Decodable & Hashable>(_ key: CodingKeys) throws -> [Element] {
            try fields.decodeIfPresent([Element].self, forKey: key)?.uniqued ?? []
        }
        func decodeFlag(_ key: CodingKeys) throws -> Bool {
            try fields.decodeIfPresent(Bool.self, forKey: key) ?? false
        }
        self.init(name: name ?? Self.defaultName)
        (apps, feedsOnly, sites, exceptions) = try (
            decodeList(.apps), decodeList(.feedsOnly), decodeList(.sites), decodeList(.except)
        )
        days = try fields.decodeIfPresent(Set<Weekday>.self, forKey: .days) ?? Weekday.everyDay
        boundary = try fields.decode(TimeBoundary.self, forKey: .boundary)
        dailyMinutes = try fields.decodeIntegerIfPresent(forKey: .dailyMinutes)
        dailyOpens = try fields.decodeIntegerIfPresent(forKey: .dailyOpens)
        dailyPasses = try fields.decodeIntegerIfPresent(forKey: .dailyPasses)
        (isWholePlan, isStrict) = try (decodeFlag(.wholePlan), decodeFlag(.strict))
        (pausesFirst, hidesSuggestions) = try (decodeFlag(.pauseFirst), decodeFlag(.hideSuggestions))
    }

    package func encode(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(name, forKey: .name)
        try encodeWithoutName(to: encoder)
    }

    func encodeWithoutName(to encoder: any Encoder) throws {
        var fields = encoder.container(keyedBy: CodingKeys.self)
        try fields.encode(apps, forKey: .apps)
        try fields.encode(feedsOnly, forKey: .feedsOnly)
        try fields.encode(sites, forKey: .sites)
        try fields.encode(isWholePlan, forKey: .wholePlan)
        try fields.encode(exceptions, forKey: .except)
        try fields.encode(days.sorted(), forKey: .days)
        try fields.encode(boundary, forKey: .boundary)
        try fields.encodeIfPresent(dailyMinutes, forKey: .dailyMinutes)
        try fields.encodeIfPresent(dailyOpens, forKey: .dailyOpens)
        try fields.encodeIfPresent(dailyPasses, forKey: .dailyPasses)
        try fields.encode(isStrict, forKey: .strict)
        try fields.encode(pausesFirst, forKey: .pauseFirst)
        try fields.encode(hidesSuggestions, forKey: .hideSuggestions)
    }
}
