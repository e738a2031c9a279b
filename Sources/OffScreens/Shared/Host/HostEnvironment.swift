import Foundation
import OffShield
import OffUI

extension EnvironmentValues {
    public var fileSaver: any FileSaver {
        get { self[FileSaverKey.self] }
        set { self[FileSaverKey.self] = newValue }
    }

    public var fileChooser: any FileChooser {
        get { self[FileChooserKey.self] }
        set { self[FileChooserKey.self] = newValue }
    }

    public var addressBar: any AddressBar {
        get { self[AddressBarKey.self] }
        set { self[AddressBarKey.self] = newValue }
    }

    package var nameProbe: any NameProbe {
        get { self[NameProbeKey.self] }
        set { self[NameProbeKey.self] = newValue }
    }

    public var appPicker: any AppPicker {
        get { self[AppPickerKey.self] }
        set { self[AppPickerKey.self] = newValue }
    }

    /// The directory chooser, or `nil` on hosts where the user types a path.
    public var directoryChooser: (any DirectoryChooser)? {
        get { self[DirectoryChooserKey.self] }
        set { self[DirectoryChooserKey.self] = newValue }
    }

    /// Identifies the browser that owns the form drafts, when one process serves several browsers.
    package var draftOwner: String {
        get { self[DraftOwnerKey.self] }
        set { self[DraftOwnerKey.self] = newValue }
    }
}

private struct FileSaverKey: EnvironmentKey {
    static let defaultValue: any FileSaver = PreviewHost()
}

private struct FileChooserKey: EnvironmentKey {
    static let defaultValue: any FileChooser = PreviewHost()
}

private struct AddressBarKey: EnvironmentKey {
    static let defaultValue: any AddressBar = PreviewHost()
}

private struct NameProbeKey: EnvironmentKey {
    static let defaultValue: any NameProbe = PreviewHost()
}

private struct AppPickerKey: EnvironmentKey {
    static let defaultValue: any AppPicker = PreviewHost()
}

private struct DirectoryChooserKey: EnvironmentKey {
    static let defaultValue: (any DirectoryChooser)? = nil
}

private struct DraftOwnerKey: EnvironmentKey {
    static let defaultValue = ""
}

/// A stub implementation of the host protocols, for previews.
struct PreviewHost: FileSaver, FileChooser, DirectoryChooser, AddressBar, AppPicker, NameProbe {
    nonisolated init() {}

    var initialAddress: String { "/" }

    func save(_ data: Data, named name: String, mediaType: String) {}
    func chooseFile(extensions: [String]) async throws -> SelectedFile? { nil }
    func show(_ address: String) {}
    func openExternalPage(for address: String) {}
    func lookUp(_ host: String) {}
    func chooseDirectory() -> (url: URL, bookmark: Data)? { (URL(filePath: "/iCloud Drive/Off"), Data()) }

    func pickApps(titled title: String, startingWith tokens: Set<ShieldToken>) -> Set<ShieldToken>? {
        [ShieldToken(kind: .app, data: Data(title.utf8))]
    }

    func label(for token: ShieldToken) -> AnyView { AnyView(Label("Sample app", systemImage: "iphone")) }
}
