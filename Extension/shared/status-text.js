// Formats the status text for the toolbar, the popup and the pause page.

import { evaluateAccess, findNextTransition, isBlockingReason, isClosingReason } from "./gate.js";
import { getCurrentRules, getRuleTimelines, MINUTE_MS } from "./schedule.js";
import { getPathSegments, parseWebAddress } from "./url-matching.js";

/** @type {Record<AccessReason, string>} */
const REASON_MESSAGES = {
  notCovered: "No rule covers this page.",
  restDay: "Its rules rest today.",
  pass: "You have a pass.",
  withinPlan: "This is within your plan.",
  quietTime: "This is a quiet time.",
  outsideHours: "This is outside the hours you chose.",
  budgetSpent: "Today’s minutes are used up.",
  opensSpent: "Today’s opens are used up.",
  pauseFirst: "Each open begins with a pause.",
};

/**
 * Returns the result of `findNextTransition`, or undefined if it would reveal a trial's random assignment.
 * @param {GuardState} guardState
 * @param {Target} target
 */
function findUnblindedTransition(guardState, target) {
  const transitionTime = findNextTransition(guardState, target);
  const { untoldFrom: blindedFrom = Infinity } = guardState.schedule;
  const isInTrial = getRuleTimelines(guardState.schedule).some(({ plans }) =>
    plans.some(({ trial, places: targets }) => trial && targets.includes(target.id)),
  );
  return isInTrial && guardState.now < blindedFrom && transitionTime && transitionTime >= blindedFrom
    ? undefined
    : transitionTime;
}

/**
 * @param {GuardState} guardState
 * @param {Target | undefined} target
 * @returns {{headline: string, detail: string, minutesLeft?: number}} `minutesLeft` is set only if `target` is open and
 *   has a closing time.
 */
export function describeStatus(guardState, target) {
  const { reason } = evaluateAccess(guardState, target);
  const detail = REASON_MESSAGES[reason];
  if (!target || reason === "notCovered") return { headline: "Not in your plan", detail };
  if (reason === "restDay") return { headline: "A rest day", detail };
  const transitionTime = findUnblindedTransition(guardState, target);
  if (isClosingReason(reason))
    return {
      headline: transitionTime ? `Closed until ${formatTime(transitionTime, guardState.now)}` : "Closed",
      detail,
    };
  if (!transitionTime) return { headline: "Open", detail };
  const minutesLeft = Math.ceil((transitionTime - guardState.now) / MINUTE_MS);
  const headline =
    minutesLeft < 100
      ? `${formatCount(minutesLeft, "minute")} left`
      : `Open until ${formatTime(transitionTime, guardState.now)}`;
  return { headline, detail, minutesLeft };
}

/**
 * @param {GuardState} guardState
 * @param {Target} target
 * @param {string} address
 * @returns {PauseText}
 */
export function buildPauseText(guardState, target, address) {
  const { title, trial } = evaluateAccess(guardState, target).plan ?? {};
  const { reason = "", replacement = "" } = getCurrentRules(guardState)[0]?.plan ?? {};
  return {
    status: formatBlockExplanation(guardState, target, address),
    rule: trial ? "This is a stricter day of your trial." : title ? `Your rule: ${title}` : "",
    reason: reason && `“${reason}”`,
    instead: replacement && `Instead: ${replacement}`,
    "done-instead": replacement && `Perhaps now: ${replacement}`,
  };
}

/**
 * Returns the display name of `target`, such as "YouTube’s home page" if the rest of the app has a different state.
 * @param {GuardState} guardState
 * @param {Target} target
 * @param {string} [address] If omitted, the home page is named as a feed.
 */
export function formatTargetName(guardState, target, address = "") {
  const { app, name, feeds } = target.site;
  const remainder = guardState.schedule.places.find(({ site, feed }) => site.app === app && feed === false);
  if (!target.feed || app !== target.owner || !remainder) return name;
  const [targetState, remainderState] = [target, remainder].map((candidate) => {
    const { reason } = evaluateAccess(guardState, candidate);
    return [isBlockingReason(reason), isClosingReason(reason), findUnblindedTransition(guardState, candidate)].join();
  });
  if (targetState === remainderState) return name;
  const url = parseWebAddress(address);
  const isHomePage = url && getPathSegments(url).length === 0 && feeds?.some(({ segments }) => segments?.length === 0);
  return isHomePage ? `${name}’s home page` : `${name}’s feed`;
}

/**
 * Returns the reason why `target` is blocked, and the time at which it opens.
 * @param {GuardState} guardState
 * @param {Target} target
 * @param {string} address
 */
function formatBlockExplanation(guardState, target, address) {
  const { reason, plan } = evaluateAccess(guardState, target);
  const name = formatTargetName(guardState, target, address);
  if (reason === "pauseFirst") return `You asked for a pause before ${name} opens.`;
  if (!isClosingReason(reason)) return `Your plan allows ${name} now.`;
  const transitionTime = findUnblindedTransition(guardState, target);
  const closedMessage = transitionTime
    ? `${name} is closed until ${formatTime(transitionTime, guardState.now)}.`
    : `${name} is closed by your ${plan?.trial ? "trial" : "plan"}.`;
  return reason === "outsideHours" ? closedMessage : `${REASON_MESSAGES[reason]} ${closedMessage}`;
}

/**
 * Formats `count` with the singular or plural of `noun`: "1 minute", "9 minutes".
 * @param {number} count
 * @param {string} noun
 */
export const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Formats `timestamp` relative to `now`, in the locale's time format: "19:00", "4:00 tomorrow", "4:00 on Saturday".
 * @param {number} timestamp
 * @param {number} now
 */
export function formatTime(timestamp, now) {
  const [date, referenceDate] = [new Date(timestamp), new Date(now)];
  const clockTime = date.toLocaleTimeString(undefined, { timeStyle: "short" });
  if (date.toDateString() === referenceDate.toDateString()) return clockTime;
  referenceDate.setDate(referenceDate.getDate() + 1);
  if (date.toDateString() === referenceDate.toDateString()) return `${clockTime} tomorrow`;
  referenceDate.setDate(referenceDate.getDate() + 5);
  return `${clockTime} on ${date.toLocaleDateString("en-GB", date < referenceDate ? { weekday: "long" } : { dateStyle: "medium" })}`;
}
