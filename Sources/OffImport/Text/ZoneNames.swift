import Foundation

/// The time zone abbreviations in exports. Each maps to a fixed UTC offset, because Google formats a whole history with
/// the offset on the export date. Foundation's table has only one meaning per abbreviation.
enum ZoneNames {
    struct Definition {
        let hours: Double
        /// For an ambiguous abbreviation, the identifier of a zone that uses this definition.
        var example = ""

        var seconds: Int { Int(hours * 3600) }
    }

    private static let uniqueNames: [Double: String] = [
        -10: "HST", -9: "AKST HDT", -8: "AKDT HNP", -7: "PDT MST HAP HNR", -6: "MDT HAR HNC",
        -5: "EST COT PET ECT HNE HAC", -4: "EDT CLT VET BOT PYT GYT HAE HNA", -3.5: "NST",
        -3: "ADT BRT ART CLST UYT PYST HAA", -2.5: "NDT", -2: "BRST", -1: "AZOT CVT", 0: "UTC GMT Z WET WEZ AZOST",
        1: "CET MEZ SEČ BST WEST WESZ WAT", 2: "CEST MESZ SELČ EET OEZ SAST CAT", 3: "EEST OESZ MSK МСК TRT EAT IDT",
        3.5: "IRST", 4: "GST AZT GET SAMT MSD MUT", 4.5: "AFT IRDT", 5: "PKT YEKT UZT MVT TJT TMT", 5.75: "NPT",
        6: "BDT OMST KGT BTT", 6.5: "MMT", 7: "ICT WIB KRAT NOVT", 8: "SGT HKT MYT PHT AWST WITA IRKT ULAT BNT",
        9: "JST KST WIT YAKT", 9.5: "ACST", 10: "AEST VLAT CHST PGT", 10.5: "ACDT", 11: "AEDT MAGT",
        12: "NZST FJT PETT", 13: "NZDT",
    ]

    private static let ambiguousNames: [String: [(Double, String)]] = [
        "CST": [(-6, "America/Chicago"), (8, "Asia/Shanghai"), (-5, "America/Havana")],
        "CDT": [(-5, "America/Chicago"), (-4, "America/Havana")],
        "PST": [(-8, "America/Los_Angeles"), (8, "Asia/Manila")],
        "IST": [(5.5, "Asia/Kolkata"), (1, "Europe/Dublin"), (2, "Asia/Jerusalem")],
        "AST": [(-4, "America/Halifax"), (3, "Asia/Riyadh")], "AMT": [(-4, "America/Manaus"), (4, "Asia/Yerevan")],
    ]

    private static let definitionsByName = uniqueNames.reduce(
        into: ambiguousNames.mapValues { $0.map { Definition(hours: $0, example: $1) } }
    ) {
        for name in $1.value.split(separator: " ") { $0[String(name)] = [Definition(hours: $1.key)] }
    }

    static func findDefinitions(of name: String) -> [Definition] { definitionsByName[name.uppercased()] ?? [] }

    /// Returns the definition of `name` for a user in `zone`. It matches the daylight saving offset for names that end
    /// in "DT" and for Ireland's IST, and otherwise the standard offset.
    static func resolveDefinition(of name: String, in zone: TimeZone, around instant: Date) -> Definition? {
        let offsets = (0..<4).map { zone.secondsFromGMT(for: instant - Double($0) * 91 * 86_400) }
        return findDefinitions(of: name).first { definition in
            let isSummer = name.uppercased().hasSuffix("DT") || definition.example == "Europe/Dublin"
            // New York's standard offset equals Havana's, so Havana must match by identifier.
            return definition.seconds == (isSummer ? offsets.max() : offsets.min())
                && (definition.example != "America/Havana" || zone.identifier == definition.example)
        }
    }
}
