import AppIntents
import OffPhone
import OffScreens
import SwiftUI

@main
struct OffApp: App {
    @Environment(\.scenePhase) private var scenePhase
    private let app: PhoneApp
    private let host = PhoneHost()
    /// Retained here, because the notification centre references its delegate weakly.
    private let responder: NotificationResponder
    #if BLOCKING
        private let tokenExpiryObservation: Any?
    #endif

    /// Also runs when Shortcuts or a notification action launches Off in the background.
    init() {
        let services = PhoneServices(
            notifications: SystemNotifications(), keychain: SystemKeychain(), crypto: SodiumSyncCryptography(),
            directories: SystemDirectories(), markdown: MarkdownRun.runs(in:), sharedFiles: AppGroup.files)
        #if BLOCKING
            let app = PhoneApp(
                build: Self.build, services: services.blocking(with: SystemScreenTime(), permission: SystemPermission())
            )
            tokenExpiryObservation = SystemPermission.observeTokenExpiry { await app.refreshScreenTime() }
        #else
            let app = PhoneApp(build: Self.build, services: services)
        #endif
        AppDependencyManager.shared.add(dependency: app)
        responder = NotificationResponder(app: app)
        self.app = app
    }

    var body: some Scene {
        WindowGroup {
            app.rootView
                .environment(\.fileSaver, host)
                .environment(\.fileChooser, host)
                .environment(\.directoryChooser, host)
                .environment(\.addressBar, host)
                #if BLOCKING
                    .environment(\.appPicker, host)
                #endif
                .task(id: scenePhase) { if scenePhase == .active { await app.runClockLoop() } }
                .onChange(of: scenePhase) {
                    if scenePhase == .background { BackgroundWork.run(app.prepareForBackground) }
                }
        }
    }

    private static var build: PhoneApp.Build {
        #if MOCK
            .mock
        #elseif DEV
            .dev
        #else
            .prod
        #endif
    }
}
