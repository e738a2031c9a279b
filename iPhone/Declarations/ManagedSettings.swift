import Foundation

/// https://developer.apple.com/documentation/managedsettings/token
public struct Token<T>: Codable, Hashable {}

/// https://developer.apple.com/documentation/managedsettings/applicationtoken
public typealias ApplicationToken = Token<Application>
/// https://developer.apple.com/documentation/managedsettings/webdomaintoken
public typealias WebDomainToken = Token<WebDomain>
/// https://developer.apple.com/documentation/managedsettings/activitycategorytoken
public typealias ActivityCategoryToken = Token<ActivityCategory>

/// https://developer.apple.com/documentation/managedsettings/application
public struct Application: Hashable {
    public let token: ApplicationToken?
}

/// https://developer.apple.com/documentation/managedsettings/webdomain
public struct WebDomain: Hashable {
    public let token: WebDomainToken?

    public init(domain: String) { fatalError() }
}

/// https://developer.apple.com/documentation/managedsettings/activitycategory
public struct ActivityCategory: Hashable {}

/// https://developer.apple.com/documentation/managedsettings/managedsettingsstore
public class ManagedSettingsStore {
    public struct Name: Hashable {
        public var rawValue: String

        public init(_ rawValue: String) { fatalError() }
    }

    public var shield: ShieldSettings
    public var webContent: WebContentSettings

    /// https://developer.apple.com/documentation/managedsettings/managedsettingsstore/tokenexpirymessage
    public struct TokenExpiryMessage: NotificationCenter.AsyncMessage {
        public typealias Subject = ManagedSettingsStore
    }

    public init(named name: Name) { fatalError() }

    public static func refresh(_ tokens: inout [ApplicationToken]) throws {}
    public static func refresh(_ tokens: inout [WebDomainToken]) throws {}
}

/// https://developer.apple.com/documentation/foundation/notificationcenter/messageidentifier/tokensdidexpire
extension NotificationCenter.MessageIdentifier
where Self == NotificationCenter.BaseMessageIdentifier<ManagedSettingsStore.TokenExpiryMessage> {
    public static var tokensDidExpire: Self { fatalError() }
}

/// https://developer.apple.com/documentation/managedsettings/shieldsettings
public struct ShieldSettings {
    public var applications: Set<ApplicationToken>?
    public var webDomains: Set<WebDomainToken>?
}

/// https://developer.apple.com/documentation/managedsettings/webcontentsettings
public struct WebContentSettings {
    public enum FilterPolicy: Equatable {
        case none
        case specific(Set<WebDomain>)
    }

    public var blockedByFilter: FilterPolicy?
}

/// https://developer.apple.com/documentation/managedsettings/shieldaction
public enum ShieldAction: Int {
    case primaryButtonPressed, secondaryButtonPressed
}

/// https://developer.apple.com/documentation/managedsettings/shieldactionresponse
public enum ShieldActionResponse: Int {
    case none, close, `defer`
    /// https://developer.apple.com/documentation/managedsettings/shieldactionresponse/openparentalcontrolsapp
    case openParentalControlsApp
}

/// https://developer.apple.com/documentation/managedsettings/shieldactiondelegate
open class ShieldActionDelegate: NSObject {
    open func handle(
        action: ShieldAction, for application: ApplicationToken,
        completionHandler: @escaping (ShieldActionResponse) -> Void
    ) {}
    open func handle(
        action: ShieldAction, for category: ActivityCategoryToken,
        completionHandler: @escaping (ShieldActionResponse) -> Void
    ) {}
    open func handle(
        action: ShieldAction, for webDomain: WebDomainToken, completionHandler: @escaping (ShieldActionResponse) -> Void
    ) {}
}
