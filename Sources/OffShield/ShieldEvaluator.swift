import Foundation

/// Evaluates the shield table and the reached limits at one instant.
struct ShieldEvaluator {
    struct Block {
        let cause: BlockReason
        let isStrict: Bool
    }

    let table: ShieldTable
    let clock: ShieldClock
    let now: ShieldClock.Reading
    private let reached: [ReachedLimit]

    init(_ table: ShieldTable, reached: [ReachedLimit], at instant: Date, in zone: TimeZone) {
        self.table = table
        self.reached = reached
        clock = ShieldClock(table.rulePeriods, systemZone: zone)
        now = clock.read(instant)
    }

    func shields(honouringPasses: Bool = true) -> Shields {
        var shields = Shields()
        for index in blocks(honouringPasses: honouringPasses).keys {
            shields.tokens.formUnion(table.targets[index].tokens)
            if let domain = table.targets[index].domain { shields.domains.insert(domain) }
        }
        return shields
    }

    /// Returns the blocks of each blocked target, keyed by target index.
    func blocks(honouringPasses: Bool = true) -> [Int: [Block]] {
        var blocks: [Int: [Block]] = [:]
        for target in table.targets.indices where table.quiet.contains(where: { $0.isActive(target, at: now.instant) })
        {
            blocks[target] = [Block(cause: .quietTime, isStrict: true)]
        }
        for (rule, hours) in table.slots(on: now.day) {
            let cause = evaluateRule(
                hours: hours.state(at: now.minute), isBudgetSpent: isSpent(rule), areOpensSpent: rule.isOutOfOpens,
                needsPause: rule.pausesFirst)
            guard let cause else { continue }
            for target in rule.targets {
                let isLifted = table.passes.contains { pass in
                    honouringPasses && pass.isActive(target, at: now.instant)
                        && cause.isLifted(byPassThatLiftsRule: !rule.isStrict && pass.lifts.contains(rule.name))
                }
                let block = Block(cause: cause, isStrict: rule.isStrict && cause != .pauseFirst)
                if !isLifted { blocks[target, default: []].append(block) }
            }
        }
        return blocks.filter { table.isActive($0.key, on: now.day) }
    }

    /// Returns whether `rule` has no minutes left. A report counts for every rule that covers all of its scopes.
    func isSpent(_ rule: ShieldTable.Rule) -> Bool {
        guard let minutesLeft = rule.minutesLeft else { return false }
        return minutesLeft <= 0
            || reached.contains {
                $0.day == now.day && $0.minutes >= minutesLeft
                    && $0.scopes.isSubset(of: rule.targets.map { table.targets[$0].scope })
            }
    }
}
