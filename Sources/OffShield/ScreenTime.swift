import Foundation

/// An opaque iOS token for an app or site that the user selected in the system picker.
public struct ShieldToken: Hashable, Codable, Sendable {
    public enum Kind: String, CaseIterable, Codable, Sendable {
        case app = "app"
        case site = "site"
    }

    public let kind: Kind
    public let data: Data

    public init(kind: Kind, data: Data) {
        self.kind = kind
        self.data = data
    }

    private enum CodingKeys: String, CodingKey {
        case kind = "kind"
        case data = "data"
    }
}

/// The tokens and domains that are blocked at one time.
public struct Shields: Equatable, Sendable {
    /// The maximum number each of apps, sites and domains. iOS silently ignores any excess.
    package static let limit = 50

    public package(set) var tokens: Set<ShieldToken> = []
    /// The domains for the web filter, which needs no token and displays no shield.
    public package(set) var domains: Set<String> = []

    package init() {}
}

/// An interval at whose start and end iOS calls the monitor. It is identified by `name`.
public struct ShieldActivity: Equatable, Sendable {
    /// Requests a callback after `minutes` of usage of `tokens` in the interval, including usage before registration.
    public struct Threshold: Equatable, Sendable {
        public let name: String
        public let tokens: Set<ShieldToken>
        public let minutes: Int
        let scopes: Set<ShieldScope>
    }

    public let name: String
    /// `start` and `end` must set the same components, or iOS drops callbacks. Without a zone, they are wall-clock
    /// times.
    public let start: DateComponents
    public let end: DateComponents
    public var repeats = false
    public var thresholds: [Threshold] = []
}

/// The subset of DeviceActivity and ManagedSettings that Off uses.
public protocol ScreenTime: Sendable {
    var activityNames: [String] { get }
    func start(_ activity: ShieldActivity) throws
    func stop(activityNamed name: String)
    func show(_ shields: Shields)
}

/// The Screen Time authorization, which only the app can request.
@MainActor
public protocol ScreenTimePermission: Sendable {
    /// After launch, `isGranted` and `isDenied` may both be false until `request()` succeeds.
    var isGranted: Bool { get }
    var isDenied: Bool { get }
    func request() async throws
    /// The current value of a token that may have expired, or `nil` if the system cannot provide one.
    func refreshToken(_ token: ShieldToken) -> ShieldToken?
}
