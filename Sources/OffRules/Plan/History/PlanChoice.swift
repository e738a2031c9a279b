/// Which plan continues if a device joins a sync location that has an unrelated plan.
package enum PlanChoice: String, CaseIterable, Sendable {
    case remote = "remote"
    case local = "local"
}
