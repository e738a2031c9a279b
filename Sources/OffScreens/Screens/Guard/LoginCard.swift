import OffDesktop
import OffUI

/// The toggle that starts Off at login. Shown only on hosts that support it.
struct LoginCard: View {
    @Environment(LoginManager.self) private var login: LoginManager?

    var body: some View {
        if let login {
            Card {
                if login.state == .taken {
                    Text("This computer already starts another Off at login, which has its own data.").secondaryStyle()
                } else {
                    ExplainedToggle(
                        "Start Off when I log in",
                        detail: "Your plan holds without Off running, but passes and reminders need it.",
                        isOn: Binding(get: { login.state == .on }, set: { login.setStartsAtLogin($0) }))
                }
                if let error = login.error { ErrorNotice(error) }
            }
            .onAppear { login.load() }
        }
    }
}
