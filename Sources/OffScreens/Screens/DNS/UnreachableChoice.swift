import OffDesktop
import OffUI

struct UnreachableChoice: View {
    @Binding var choice: WhenUnreachable
    /// The caveat displayed under the option that leaves the apps open.
    let openDetail: String
    let closedDetail: String

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text("While Off is asleep or out of reach").font(.label)
            OptionRow(title: "The apps are open", detail: openDetail, icon: .unlocked, isSelected: choice == .open) {
                choice = .open
            }
            OptionRow(title: "The apps are closed", detail: closedDetail, icon: .lock, isSelected: choice == .closed) {
                choice = .closed
            }
        }
    }
}
