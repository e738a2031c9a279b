import Foundation
import OffCore
import OffFoundation
import OffUI

/// Selects a directory or a WebDAV server, and calls `done` after connecting to it.
struct SyncLocationStep: View {
    @Environment(\.directoryChooser) private var directoryChooser
    @State private var cloudDirectories: [String] = []
    @State private var error: SyncError?
    @State private var isChecking = false

    private let sync: SyncManager
    @Binding private var setup: SyncSetup
    private let done: @MainActor (_ deviceCount: Int) -> Void

    init(sync: SyncManager, setup: Binding<SyncSetup>, done: @escaping @MainActor (_ deviceCount: Int) -> Void) {
        self.sync = sync
        _setup = setup
        self.done = done
    }

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.medium) {
            option(.directory, detail: "One that Syncthing, Dropbox or iCloud Drive carries")
            option(.webdav, detail: "Nextcloud, or a server of your own")
            if setup.kind == .webdav {
                serverFields
            } else if let directoryChooser {
                directoryPicker(directoryChooser)
            } else {
                directoryPathField
            }
            if let error { ErrorNotice(error) }
            Button(isChecking ? "Looking…" : "Use this place", action: checkLocation).buttonStyle(.primary).disabled(
                isChecking)
        }
        .onAppear { cloudDirectories = sync.findSharedDirectories() }
    }

    @ViewBuilder private func directoryPicker(_ chooser: any DirectoryChooser) -> some View {
        if setup.bookmark != nil {
            TitleAndDetail(name(of: setup.location), detail: "Off makes a folder named off-sync in it.")
        }
        Button(setup.bookmark == nil ? "Choose a folder" : "Choose another folder") {
            Task { await selectDirectory(with: chooser) }
        }
        .buttonStyle(.secondary)
    }

    @ViewBuilder private var directoryPathField: some View {
        if !cloudDirectories.isEmpty {
            Text("Off found these on this computer.").secondaryStyle()
            Columns(minimum: 140, spacing: Theme.Space.extraSmall) {
                ForEach(cloudDirectories, id: \.self) { path in
                    Choice(name(of: path), isSelected: setup.location == path) { setup.location = path }
                }
            }
        }
        Field("Folder", hint: "Give its whole path, such as ~/Dropbox. Off makes a folder named off-sync in it.") {
            TextField("Folder", text: $setup.location)
        }
    }

    @ViewBuilder private var serverFields: some View {
        Field("Address", hint: "For Nextcloud: https://HOST/remote.php/dav/files/USER/") {
            TextField("Address", text: $setup.location).keyboardType(.URL)
        }
        Columns(minimum: 220) {
            Field("User name") { TextField("User name", text: $setup.user) }
            Field("Password") { SecureField("Password", text: $setup.password) }
        }
    }

    private func option(_ kind: SyncSetup.Kind, detail: String) -> some View {
        OptionRow(title: kind.name, detail: detail, icon: kind.icon, isSelected: setup.kind == kind) {
            if directoryChooser != nil, setup.kind != kind { (setup.location, setup.bookmark) = ("", nil) }
            setup.kind = kind
        }
    }

    private func selectDirectory(with chooser: any DirectoryChooser) async {
        do {
            guard let directory = try await chooser.chooseDirectory() else { return }
            (setup.location, setup.bookmark, error) = (directory.url.path, directory.bookmark, nil)
        } catch {
            self.error = .locationFailed(location: "that folder", reason: error.localizedDescription)
        }
    }

    private func name(of path: String) -> String {
        path.hasSuffix("CloudDocs") ? "iCloud Drive" : URL(filePath: path).lastPathComponent
    }

    private func checkLocation() {
        guard setup.kind != .directory || directoryChooser == nil || setup.bookmark != nil else {
            error = .noDirectorySelected
            return
        }
        isChecking = true
        Task {
            defer { isChecking = false }
            do {
                done(try await sync.deviceCount(at: setup))
            } catch {
                self.error = SyncError(error)
            }
        }
    }
}
