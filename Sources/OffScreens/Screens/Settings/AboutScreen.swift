import OffFoundation
import OffUI

struct AboutScreen: View {
    var body: some View {
        Page("About Off", subtitle: "Version \(BuildConfiguration.version). Free software under the MIT licence.") {
            Card("How your streak works") {
                Text("Each kept day adds one. A partly kept day, a rest day and a break leave it as it is.")
                Text(
                    "Every seventh kept day earns a reserve, up to two. A day that was not kept spends a reserve. So does a day with no answer, unless Off measured it as within your plan. With none left, the streak starts again. You have a week to answer."
                )
            }
            Card("How your scores work") {
                Text(
                    "Each week in which you rate something at least three times moves its score half way to that week’s average. Keeping your plan earns no points: the scores are only how you felt."
                )
            }
            Card("What Off cannot do") {
                Text(
                    "It adds a pause, not a lock: you can always remove what blocks. Blocking on a phone has not been tried on a real one. Off is not medical care: if you feel low for weeks, talk to a doctor or someone you trust."
                )
            }
        }
    }
}

struct AboutScreenPreviews: PreviewProvider {
    static var previews: some View { AboutScreen().withPreviewManagers().previewDisplayName("About") }
}
