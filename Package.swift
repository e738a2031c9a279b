// swift-tools-version: 6.2
import PackageDescription

/// The platforms that serve Off to a browser. The iPhone build links nothing that is limited to these.
let desktop = TargetDependencyCondition.when(platforms: [.linux, .macOS])
let linux = TargetDependencyCondition.when(platforms: [.linux])

func makeSystemLibrary(_ name: String, pkgConfig: String? = nil, apt: String? = nil, brew: String? = nil) -> Target {
    let providers: [SystemPackageProvider?] = [apt.map { .apt([$0]) }, brew.map { .brew([$0]) }]
    return .systemLibrary(
        name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: providers.compactMap { $0 })
}

func makeTestTarget(_ name: String, dependencies: [Target.Dependency]) -> Target {
    .testTarget(name: name, dependencies: dependencies, path: "Tests/Unit/\(name)")
}

let package = Package(
    name: "Off",
    platforms: [.macOS(.v15), .iOS(.v18)],
    products: [
        .executable(name: "off", targets: ["OffCLI"]),
        .library(name: "OffPhone", targets: ["OffCore", "OffPhone", "OffScreens", "OffShield", "OffSync"]),
        .library(name: "OffShield", targets: ["OffShield"]),
    ],
    targets: [
        // The iPhone's extensions link this alone, as one of them has 6 MB to live in.
        .target(name: "OffShield"),
        .target(
            name: "OffFoundation",
            linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS, .iOS]))]),
        .target(name: "OffStorage", dependencies: ["CSQLite", "OffFoundation"]),
        .target(name: "OffRules", dependencies: ["OffFoundation", "OffShield"]),
        .target(name: "OffStatistics", dependencies: ["OffFoundation"]),
        .target(
            name: "OffCore", dependencies: ["OffFoundation", "OffRules", "OffShield", "OffStatistics", "OffStorage"]),
        .target(name: "OffInsight", dependencies: ["OffCore", "OffFoundation", "OffRules", "OffStorage"]),
        .target(name: "OffTransfer", dependencies: ["OffCore", "OffFoundation", "OffRules", "OffStorage"]),
        .target(name: "OffDesktop", dependencies: ["OffCore", "OffFoundation", "OffRules", "OffStorage"]),
        .target(
            name: "OffApp",
            dependencies: [
                "OffCore", "OffDesktop", "OffFoundation", "OffInsight", "OffRules", "OffStorage", "OffTransfer",
            ]),
        .target(name: "WebUI", exclude: ["Assets"], plugins: ["EmbedAssets"]),
        .target(name: "OffUI", dependencies: [.target(name: "WebUI", condition: desktop)]),
        // Screens import WebUI only through OffUI, but a target is rebuilt only for a change in a module that it lists.
        .target(
            name: "OffScreens",
            dependencies: [
                "OffApp", "OffCore", "OffDesktop", "OffFoundation", "OffInsight", "OffRules", "OffShield",
                "OffStatistics", "OffTransfer", "OffUI", .target(name: "WebUI", condition: desktop),
            ]),
        .target(
            name: "OffServer",
            dependencies: [
                "CArchive", "CGnuTLS", "CMicroHTTPD", "CQREncode", "CSockets", "CSodium", "CZlib", "OffApp", "OffCore",
                "OffDesktop", "OffFoundation", "OffRules", "OffStorage", "WebUI",
            ],
            exclude: ["Assets"], plugins: ["EmbedAssets"]),
        .target(
            name: "OffImport",
            dependencies: [
                "CArchive", "CLibXML", "CYAJL", "OffCore", "OffFoundation", "OffRules", "OffStorage", "OffTransfer",
            ]),
        .target(name: "OffSync", dependencies: ["OffCore", "OffFoundation", "OffRules", "OffStorage"]),
        .target(name: "OffSodium", dependencies: ["CSodium", "OffSync"]),
        .target(
            name: "OffLibrary", dependencies: ["OffCore", "OffFoundation", "OffStorage"], exclude: ["Assets"],
            plugins: ["EmbedAssets"]),
        .target(name: "OffMarkdown", dependencies: ["CMark", "OffCore", "OffFoundation"]),
        .target(
            name: "OffPhone",
            dependencies: [
                "OffApp", "OffCore", "OffDesktop", "OffFoundation", "OffLibrary", "OffRules", "OffScreens", "OffShield",
                "OffStorage", "OffSync", "OffUI",
            ]),
        .target(name: "OffCurl", dependencies: ["OffFoundation", .target(name: "CCurl", condition: linux)]),
        .target(
            name: "OffDNS", dependencies: ["CLDNS", "OffApp", "OffCore", "OffDesktop", "OffFoundation", "OffServer"]),
        .target(name: "OffReminders", dependencies: ["OffCore", "OffFoundation"]),
        .target(name: "OffAccounts", dependencies: ["OffCore", "OffDesktop", "OffFoundation", "OffStorage"]),
        .executableTarget(
            name: "OffCLI",
            dependencies: [
                "CArchive", "CLDNS", "CMark", "CMicroHTTPD", "CQREncode", "CSQLite", "CSodium", "CZlib", "OffAccounts",
                "OffApp", "OffCore", "OffCurl", "OffDNS", "OffDesktop", "OffFoundation", "OffImport", "OffInsight",
                "OffLibrary", "OffMarkdown", "OffReminders", "OffRules", "OffScreens", "OffServer", "OffSodium",
                "OffStatistics", "OffStorage", "OffSync", "OffTransfer", "WebUI",
            ]),
        .executableTarget(
            name: "OffBench",
            dependencies: [
                "OffCore", "OffFoundation", "OffLibrary", "OffMarkdown", "OffRules", "OffShield", "OffStatistics",
            ],
            path: "Bench/OffBench"),

        .plugin(name: "EmbedAssets", capability: .buildTool(), exclude: ["embed.sh"]),

        makeSystemLibrary("CSQLite", apt: "libsqlite3-dev"),
        makeSystemLibrary("CCurl", apt: "libcurl4-openssl-dev"),
        makeSystemLibrary("CSockets"),
        makeSystemLibrary("CZlib", apt: "zlib1g-dev"),
        makeSystemLibrary("CMicroHTTPD", pkgConfig: "libmicrohttpd", apt: "libmicrohttpd-dev", brew: "libmicrohttpd"),
        makeSystemLibrary("CGnuTLS", pkgConfig: "gnutls", apt: "libgnutls28-dev", brew: "gnutls"),
        makeSystemLibrary("CSodium", pkgConfig: "libsodium", apt: "libsodium-dev", brew: "libsodium"),
        makeSystemLibrary("CArchive", pkgConfig: "libarchive", apt: "libarchive-dev", brew: "libarchive"),
        makeSystemLibrary("CQREncode", pkgConfig: "libqrencode", apt: "libqrencode-dev", brew: "qrencode"),
        makeSystemLibrary("CYAJL", pkgConfig: "yajl", apt: "libyajl-dev", brew: "yajl"),
        makeSystemLibrary("CLibXML", pkgConfig: "libxml-2.0", apt: "libxml2-dev", brew: "libxml2"),
        makeSystemLibrary("CLDNS", pkgConfig: "ldns", apt: "libldns-dev", brew: "ldns"),
        makeSystemLibrary("CMark", pkgConfig: "libcmark", apt: "libcmark-dev", brew: "cmark"),

        makeTestTarget(
            "OffCoreTests",
            dependencies: [
                "OffApp", "OffCore", "OffDesktop", "OffFoundation", "OffInsight", "OffRules", "OffShield",
                "OffStatistics", "OffStorage", "OffTransfer",
            ]),
        makeTestTarget(
            "OffScreensTests",
            dependencies: [
                "OffApp", "OffCore", "OffDesktop", "OffFoundation", "OffRules", "OffScreens", "OffStorage", "WebUI",
            ]),
        makeTestTarget("WebUITests", dependencies: ["WebUI"]),
        makeTestTarget("OffServerTests", dependencies: ["OffDesktop", "OffServer", "WebUI"]),
        makeTestTarget(
            "OffImportTests",
            dependencies: ["OffCore", "OffFoundation", "OffImport", "OffRules", "OffStorage", "OffTransfer"]),
        makeTestTarget(
            "OffSyncTests",
            dependencies: [
                "OffApp", "OffCore", "OffFoundation", "OffRules", "OffSodium", "OffStorage", "OffSync", "OffTransfer",
            ]),
        makeTestTarget("OffLibraryTests", dependencies: ["OffCore", "OffLibrary", "OffMarkdown"]),
        makeTestTarget(
            "OffPhoneTests",
            dependencies: [
                "OffApp", "OffCore", "OffDesktop", "OffFoundation", "OffPhone", "OffRules", "OffScreens", "OffShield",
                "OffSodium", "OffStorage", "OffSync", "WebUI",
            ]),
        makeTestTarget("OffDNSTests", dependencies: ["OffDNS", "OffDesktop"]),
        makeTestTarget("OffCLITests", dependencies: ["OffCLI"]),
        makeTestTarget("OffAccountsTests", dependencies: ["OffAccounts", "OffCore", "OffFoundation", "OffStorage"]),
    ]
)

// Homebrew's pkg-config files are incomplete: yajl's include path is one directory too deep, and ldns omits OpenSSL's.
#if arch(arm64)
    let defaultHomebrewPrefix = "/opt/homebrew"
#else
    let defaultHomebrewPrefix = "/usr/local"
#endif
let homebrewIncludeFlag = "-I\(Context.environment["HOMEBREW_PREFIX"] ?? defaultHomebrewPrefix)/include"
for target in package.targets where [.regular, .executable, .test].contains(target.type) {
    target.swiftSettings =
        (target.swiftSettings ?? []) + [.unsafeFlags(["-Xcc", homebrewIncludeFlag], .when(platforms: [.macOS]))]
}
