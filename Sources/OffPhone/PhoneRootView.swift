import OffFoundation
import OffScreens
import OffUI

struct PhoneRootView: View {
    let app: PhoneApp

    var body: some View {
        switch (app.managers, app.recoveryManager) {
        case (.success(let managers), _):
            RootView(managers: managers)
        case (.failure, let recoveryManager?):
            RecoveryRootView(
                backup: recoveryManager, now: { DayCalendar(zone: app.clock.zone).moment(at: app.clock.now) },
                done: app.open)
        case (.failure(let error), nil):
            DataErrorRootView(error: error, retry: app.open)
        }
    }
}
