import Foundation
import OffShield

enum AppGroup {
    /// The shared container, or `nil` if the target was signed without the app group.
    static var files: ShieldDirectory? {
        (Bundle.main.object(forInfoDictionaryKey: "OffAppGroup") as? String)
            .flatMap(FileManager.default.containerURL(forSecurityApplicationGroupIdentifier:))
            .map(ShieldDirectory.init(in:))
    }
}
