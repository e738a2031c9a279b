// Queries on the schedule: the current Day, the active rules, and the target of a URL.

import { findTarget } from "./url-matching.js";

export const MINUTE_MS = 60_000;
export const WEEK_MS = 7 * 24 * 60 * MINUTE_MS;

/** @typedef {Pick<GuardState, "schedule" | "now">} ScheduleContext */

/** @param {Schedule} schedule */
export const getRuleTimelines = ({ periods, plans, otherRules }) => [{ periods, plans }, ...otherRules];

/**
 * Returns the period that contains `now`. After the last period, the final week repeats indefinitely.
 * @param {Period[]} periods
 * @param {number} now
 * @returns {Period}
 */
export function findPeriod(periods, now) {
  const lastPeriod = periods[periods.length - 1];
  const offsetMs = Math.max(0, Math.floor((now - lastPeriod.end) / WEEK_MS) + 1) * WEEK_MS;
  const period = periods.find(({ end }) => now < end + offsetMs) ?? lastPeriod;
  if (offsetMs === 0) return period;
  const day = new Date(Date.parse(period.day) + offsetMs).toISOString().slice(0, 10);
  return { ...period, day, start: period.start + offsetMs, end: period.end + offsetMs };
}

/** @param {ScheduleContext} context */
export const getCurrentDay = ({ schedule, now }) => findPeriod(schedule.periods, now).day;

/** @param {ScheduleContext} context */
export function getDayEnd({ schedule, now }) {
  const day = getCurrentDay({ schedule, now });
  let end = now;
  while (getCurrentDay({ schedule, now: end }) === day) end = findPeriod(schedule.periods, end).end;
  return end;
}

/**
 * Returns today's rules in plan order, each with the state of its current period.
 * @param {ScheduleContext} context
 * @param {Target} [target] If given, only the rules that cover it are returned.
 * @returns {{plan: RuleVersion, state: Period["state"]}[]}
 */
export function getCurrentRules({ schedule, now }, target) {
  return getRuleTimelines(schedule).flatMap(({ periods, plans }) => {
    const { state, plan: planIndex = -1 } = findPeriod(periods, now);
    const plan = plans[planIndex];
    return plan && (!target || plan.places.includes(target.id)) ? [{ plan, state }] : [];
  });
}

/**
 * Returns the quiet periods that contain `now`.
 * @param {ScheduleContext} context
 */
export const getActiveQuietPeriods = ({ schedule, now }) =>
  schedule.quiet.periods.filter(({ start, end }) => start <= now && now < end);

/**
 * Returns the end of the active quiet time, including adjacent periods on later Days.
 * @param {ScheduleContext} context
 * @returns {number | undefined}
 */
export function getQuietEnd({ schedule, now }) {
  const [period] = getActiveQuietPeriods({ schedule, now });
  return period && (getQuietEnd({ schedule, now: period.end }) ?? period.end);
}

/**
 * Returns the targets that at least one rule covers today.
 * @param {ScheduleContext} context
 */
export function getCoveredTargets(context) {
  const targetIds = new Set(getCurrentRules(context).flatMap(({ plan }) => plan.places));
  return context.schedule.places.filter(({ id }) => targetIds.has(id));
}

/**
 * Returns the target that `address` matches, or undefined. Off's own pages never match.
 * @param {GuardState} guardState
 * @param {string} address
 */
export const resolveTarget = (guardState, address) =>
  isServerAddress(guardState, address) ? undefined : findTarget(guardState.schedule.places, address);

/**
 * @param {GuardState} guardState
 * @param {string} address
 */
export const isServerAddress = ({ pairing }, address) => address.startsWith(`${pairing.address}/`);
