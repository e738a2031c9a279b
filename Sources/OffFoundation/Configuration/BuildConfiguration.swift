/// Selects the data that a build uses. It is set by the `MOCK` and `DEV` compiler flags.
package enum BuildConfiguration: String, Sendable {
    /// Uses mock Stores with sample data.
    case mock = "mock"
    /// Uses SQLite Stores in a separate data directory.
    case dev = "dev"
    case prod = "prod"

    package static var compiled: BuildConfiguration {
        #if MOCK
            .mock
        #elseif DEV
            .dev
        #else
            .prod
        #endif
    }

    package static let version = "3.0.0"
}
