import OffDesktop
import OffFoundation
import OffUI

struct AutomationCard: View {
    @Environment(AccessManager.self) private var access
    @State private var name = ""
    @State private var pairedDevice: PairedDevice?
    @State private var error: AccessError?

    var body: some View {
        Card(
            "Phone automation",
            subtitle: "With a token, Shortcuts or an Android automation app can bring up the pause when you open an "
                + "app. That interrupts you but cannot block. The token cannot read your check-ins."
        ) {
            DeviceList(scope: .automation)
            if let pairedDevice, access.devices.contains(where: { $0.id == pairedDevice.device.id }) {
                Notice("Copy this token now. Off cannot show it again.", kind: .caution).announcing("Token made")
                CopyableText(pairedDevice.token)
                Button("Done") { self.pairedDevice = nil }.buttonStyle(.secondary)
            } else {
                Field("Name") {
                    TextField("Name", text: $name, prompt: Text("Shortcuts on my phone")).onSubmit(createToken)
                }
                if let error { ErrorNotice(error) }
                Button("Make a token", action: createToken).buttonStyle(.secondary)
            }
        }
    }

    private func createToken() {
        pairedDevice = access.addDevice(named: name, scope: .automation)
        error = access.error
        if pairedDevice != nil { name = "" }
    }
}
