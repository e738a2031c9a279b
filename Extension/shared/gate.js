// Evaluates access from the schedule. Only usage totals are computed here, because usage accrues while Off is
// unreachable.

import {
  findPeriod,
  getActiveQuietPeriods,
  getCurrentDay,
  getCurrentRules,
  getRuleTimelines,
  MINUTE_MS,
  WEEK_MS,
} from "./schedule.js";

/** @type {AccessReason[]} In descending order of precedence. */
const BLOCKING_REASONS = ["quietTime", "outsideHours", "budgetSpent", "opensSpent", "pauseFirst"];
/** One week and one Day of up to 25 hours: the longest time until a weekly rule changes state. */
const LOOKAHEAD_MS = WEEK_MS + 25 * 60 * MINUTE_MS;

/** @param {AccessReason} reason */
export const isBlockingReason = (reason) => BLOCKING_REASONS.includes(reason);

/**
 * Whether `reason` blocks access even after a confirmed pause.
 * @param {AccessReason} reason
 */
export const isClosingReason = (reason) => isBlockingReason(reason) && reason !== "pauseFirst";

/**
 * @param {GuardState} guardState
 * @param {Target | undefined} target
 */
export const isBlocked = (guardState, target) => isBlockingReason(evaluateAccess(guardState, target).reason);

/**
 * Evaluates the rules that cover `target`, and returns the blocking reason with the highest precedence, if there is
 * one.
 * @param {GuardState} guardState
 * @param {Target | undefined} target
 * @returns {{reason: AccessReason, plan?: RuleVersion, isStrict?: boolean}} `isStrict` is true if any rule that closes
 *   `target` is strict.
 */
export function evaluateAccess(guardState, target) {
  if (!target) return { reason: "notCovered" };
  const { schedule, now } = guardState;
  if (
    getActiveQuietPeriods(guardState).some(({ plan = -1 }) => schedule.quiet.plans[plan].places.includes(target.id))
  ) {
    return { reason: "quietTime" };
  }
  const rules = getCurrentRules(guardState, target);
  if (rules.length === 0) return { reason: "notCovered" };
  if (rules.every(({ state }) => state === "rest")) return { reason: "restDay" };

  const passes = schedule.passes.filter(({ owner, start, end }) => owner === target.owner && start <= now && now < end);
  const violations = rules.flatMap(({ plan, state }) => {
    const reason = state === "open" ? findReachedLimit(guardState, plan, target) : state === "closed" && "outsideHours";
    const isExempt = passes.some(
      ({ lifts: exemptRuleIds }) => reason === "pauseFirst" || (!plan.strict && exemptRuleIds.includes(plan.rule)),
    );
    return reason && !isExempt ? [{ reason, plan }] : [];
  });
  const [primaryViolation] = violations.sort(
    (left, right) => BLOCKING_REASONS.indexOf(left.reason) - BLOCKING_REASONS.indexOf(right.reason),
  );
  if (!primaryViolation) return { reason: passes.length > 0 ? "pass" : "withinPlan" };
  return {
    ...primaryViolation,
    isStrict: violations.some(({ reason, plan }) => isClosingReason(reason) && plan.strict),
  };
}

/**
 * @param {GuardState} guardState
 * @param {RuleVersion} plan
 * @param {Target} target
 * @returns {AccessReason | undefined}
 */
function findReachedLimit(guardState, plan, target) {
  const { schedule, usage, now } = guardState;
  const totals = getUsageTotals(guardState, plan);
  if (totals.milliseconds >= (plan.dailyMinutes ?? Infinity) * MINUTE_MS) return "budgetSpent";
  /** @param {UsageInterval} interval */
  const isInCurrentOpen = (interval) =>
    interval.owner === target.owner &&
    interval.start <= now &&
    now - interval.end <= schedule.openGapMilliseconds &&
    plan.places.includes(interval.place);
  if (usage.some(isInCurrentOpen)) return undefined;
  if (totals.opens >= (plan.dailyOpens ?? Infinity)) return "opensSpent";
  return plan.pauseFirst && !schedule.goOns.some(isInCurrentOpen) ? "pauseFirst" : undefined;
}

/**
 * @type {WeakMap<GuardState, Map<RuleVersion, UsageTotals>>} Memoizes `getUsageTotals`, because hundreds of targets
 *   share a few rules.
 */
const usageTotalsCache = new WeakMap();

/**
 * Returns today's usage of the targets of `plan`. Overlapping intervals are counted once.
 * @param {GuardState} guardState
 * @param {RuleVersion} plan
 * @returns {UsageTotals}
 */
export function getUsageTotals(guardState, plan) {
  const totalsByPlan = usageTotalsCache.get(guardState) ?? new Map();
  usageTotalsCache.set(guardState, totalsByPlan);
  if (!totalsByPlan.has(plan)) totalsByPlan.set(plan, computeUsageTotals(guardState, new Set(plan.places)));
  return totalsByPlan.get(plan);
}

/**
 * @param {GuardState} guardState
 * @param {Set<string>} targetIds
 */
function computeUsageTotals(guardState, targetIds) {
  const currentDay = getCurrentDay(guardState);
  const usage = guardState.usage
    .filter((interval) => targetIds.has(interval.place))
    .sort((first, second) => first.start - second.start);
  /** @type {Map<string, number>} */
  const lastEndByOwner = new Map();
  const totals = { milliseconds: 0, opens: 0 };
  let countedUntil = -Infinity;
  for (const { owner, day, start, end } of usage) {
    const lastEnd = lastEndByOwner.get(owner) ?? -Infinity;
    lastEndByOwner.set(owner, Math.max(lastEnd, end));
    if (day !== currentDay) continue;
    if (start - lastEnd > guardState.schedule.openGapMilliseconds) totals.opens += 1;
    totals.milliseconds += Math.max(0, end - Math.max(start, countedUntil));
    countedUntil = Math.max(countedUntil, end);
  }
  return totals;
}

/**
 * Returns the next timestamp at which a period, pass or quiet time ends, or one of `opens` expires.
 * @param {GuardState} guardState
 * @param {UsageInterval[]} opens
 */
export function findNextBoundary({ schedule, now }, opens) {
  const boundaries = [
    ...getRuleTimelines(schedule).map(({ periods }) => findPeriod(periods, now).end),
    ...[...schedule.passes, ...schedule.quiet.periods].map(({ end }) => end),
    ...opens.map(({ end }) => end + schedule.openGapMilliseconds + 1),
  ];
  return boundaries.reduce(
    (earliest, boundary) => (boundary > now ? Math.min(earliest, boundary) : earliest),
    Infinity,
  );
}

/**
 * Returns when `target` opens if it is closed, or when it closes under continuous usage if it is open. The reason
 * "pauseFirst" counts as open.
 * @param {GuardState} guardState
 * @param {Target} target
 * @returns {number | undefined} Undefined if there is no transition within `LOOKAHEAD_MS`.
 */
export function findNextTransition(guardState, target) {
  const wasClosed = isClosingReason(evaluateAccess(guardState, target).reason);
  const otherRules = guardState.schedule.otherRules.filter(({ plans }) => plans.some(createCoveragePredicate(target)));
  let simulatedState = { ...guardState, schedule: { ...guardState.schedule, otherRules } };
  while (simulatedState.now < guardState.now + LOOKAHEAD_MS) {
    const end = Math.min(
      findNextBoundary(simulatedState, []),
      wasClosed ? Infinity : simulatedState.now + getRemainingBudgetMs(simulatedState, target),
    );
    const simulatedUsage = wasClosed ? [] : [{ ...createUsageInterval(simulatedState, target), end }];
    simulatedState = { ...simulatedState, now: end, usage: [...simulatedState.usage, ...simulatedUsage] };
    if (isClosingReason(evaluateAccess(simulatedState, target).reason) !== wasClosed) return end;
  }
  return undefined;
}

/**
 * Creates a zero-length usage interval at `guardState.now`.
 * @param {GuardState} guardState
 * @param {Target} target
 * @returns {UsageInterval}
 */
export function createUsageInterval(guardState, { id, owner, feed, site }) {
  return {
    app: site.app,
    owner,
    place: id,
    feed,
    day: getCurrentDay(guardState),
    start: guardState.now,
    end: guardState.now,
  };
}

/** @param {Target} target */
const createCoveragePredicate = (target) => (/** @type {RuleVersion} */ plan) => plan.places.includes(target.id);

/**
 * Returns the milliseconds until `target` reaches its next `dailyMinutes` limit, or Infinity.
 * @param {GuardState} guardState
 * @param {Target} target
 */
function getRemainingBudgetMs(guardState, target) {
  const remainingBudgetsMs = getCurrentRules(guardState, target).map(
    ({ plan }) => (plan.dailyMinutes ?? Infinity) * MINUTE_MS - getUsageTotals(guardState, plan).milliseconds,
  );
  return Math.min(...remainingBudgetsMs.filter((remainingMs) => remainingMs > 0));
}
