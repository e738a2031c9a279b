// Enforces the plan on each browser event. Every run reads the storage and the clock, so the next run compensates for a
// missed event or timer.

import {
  createUsageInterval,
  evaluateAccess,
  findNextBoundary,
  findNextTransition,
  isBlocked,
  isBlockingReason,
  isClosingReason,
} from "../shared/gate.js";
import { hasHostPermission } from "../shared/permissions.js";
import { isServerAddress, resolveTarget } from "../shared/schedule.js";
import { formatTargetName } from "../shared/status-text.js";
import { isMemoryOnlyTab, readGuardState, saveValues } from "../shared/storage.js";
import { getForegroundTab, getTabAddress, redirectToPause } from "../shared/tabs.js";
import { blockTab, clearRedirectState } from "./block-tab.js";
import { extendActiveIntervals, readActiveIntervals, setActiveIntervals } from "./meter.js";
import { NOTICE_LEAD_MS, showClosingNotice } from "./notice.js";
import { cachePauseText } from "./pause-text-cache.js";
import { applyRequestRules } from "./request-rules.js";
import { createSerialQueue } from "./serial-queue.js";
import { applyStyles, clearAppliedStyles } from "./styles.js";
import { syncWithServer } from "./sync.js";
import { isTabInUse } from "./tab-activity.js";
import { updateToolbar } from "./toolbar.js";

/** The polling interval while a site is in use or about to close. It is below the minimum period of `chrome.alarms`. */
const POLL_INTERVAL_MS = 5000;
const PAUSE_PAINT_DELAY_MS = 300;

const enqueueEnforcement = createSerialQueue();
const enqueueSync = createSerialQueue();
/** @type {number | undefined} */
let pollTimer;
/** @type {Promise<void> | undefined} */
let queuedSync;
/** @type {string | undefined} The IDs of the targets in use, or "off" while Off's own page is in the foreground. */
let lastActivityKey;
/** @type {Map<number, string>} The blocked URL that the request rules are expected to redirect, by tab ID. */
const expectedRedirectByTabId = new Map();

/**
 * Measures usage and enforces the plan in the tabs in use and in `tabId`, from the stored schedule.
 * @param {number} [tabId] A tab that has just navigated.
 */
export const scheduleEnforcement = (tabId) => enqueueEnforcement(() => enforcePlan({ navigatedTabId: tabId }));

/**
 * Resets the state of `tabId` after it loads a document or closes, and calls `scheduleEnforcement`.
 * @param {number} tabId
 * @param {boolean} [isPausePage] If true, enforcement is delayed until the pause page has painted.
 */
export function handlePageChange(tabId, isPausePage = false) {
  clearRedirectState(tabId);
  enqueueEnforcement(() => clearAppliedStyles(tabId));
  if (isPausePage) setTimeout(scheduleEnforcement, PAUSE_PAINT_DELAY_MS);
  else scheduleEnforcement(tabId);
}

/** Uploads usage, downloads the schedule, and then enforces the plan in all tabs. */
export function syncAndEnforce() {
  // Coalesce calls: a queued run that has not started will read the caller's changes.
  queuedSync ??= enqueueSync(async () => {
    queuedSync = undefined;
    await enqueueEnforcement(extendActiveIntervals);
    await syncWithServer();
    await enqueueEnforcement(() => enforcePlan({ includesAllTabs: true }));
  });
  return queuedSync;
}

/**
 * Redirects `tabId` to the pause page if `address` is blocked, unless the request rules will, because a second
 * navigation delays the page. Request rules do not apply to responses from a site's service worker.
 * @param {number} tabId
 * @param {string} address
 */
export const interceptNavigation = (tabId, address) =>
  enqueueEnforcement(async () => {
    const guardState = await readGuardState();
    const target = guardState && resolveTarget(guardState, address);
    expectedRedirectByTabId.delete(tabId);
    if (!target || !isBlocked(guardState, target)) return;
    cachePauseText(guardState, target, address);
    const canRulesRedirect = !guardState.selfServing?.includes(target.owner) && (await hasHostPermission(target.site));
    if (canRulesRedirect && !(await applyRequestRules(guardState))) expectedRedirectByTabId.set(tabId, address);
    else await redirectToPause(tabId, address);
  });

/** @param {{navigatedTabId?: number, includesAllTabs?: boolean}} options */
async function enforcePlan({ navigatedTabId, includesAllTabs = false }) {
  clearTimeout(pollTimer);
  await extendActiveIntervals();
  const [guardState, foregroundTab, activeIntervals] = await Promise.all([
    readGuardState(),
    getForegroundTab(),
    readActiveIntervals(),
  ]);
  const foregroundTarget = guardState && foregroundTab && resolveTarget(guardState, foregroundTab.address);
  const haveRulesChanged = await applyRequestRules(guardState);
  await updateToolbar(guardState, foregroundTarget);

  const candidateTabIds = new Set([foregroundTab?.id, navigatedTabId, ...activeIntervals.map(({ tabId }) => tabId)]);
  const tabs = (await chrome.tabs.query({})).map((tab) => (tab.id === foregroundTab?.id ? foregroundTab : tab));
  const tabResults = tabs.flatMap((tab) => {
    const mayBeInUse = Boolean(tab.audible) || candidateTabIds.has(tab.id);
    return mayBeInUse || includesAllTabs || haveRulesChanged
      ? [enforcePlanInTab(guardState, tab, mayBeInUse, tab.id === navigatedTabId)]
      : [];
  });
  const tabsInUse = (await Promise.all(tabResults)).flatMap((result) => result ?? []);
  if (!guardState) return setActiveIntervals([]);
  await setActiveIntervals(
    tabsInUse.map(({ tabId, target, isMemoryOnly }) => ({
      tabId,
      use: { ...createUsageInterval(guardState, target), ...(isMemoryOnly && { isMemoryOnly }) },
    })),
  );

  const { now, usage, schedule } = guardState;
  let delayMs = findNextBoundary(guardState, [...usage, ...schedule.goOns]) - now;
  for (const { tabId, target } of tabsInUse) {
    const remainingMs = (findNextTransition(guardState, target) ?? Infinity) - now;
    if (remainingMs <= NOTICE_LEAD_MS + POLL_INTERVAL_MS)
      showClosingNotice(tabId, formatTargetName(guardState, target), remainingMs);
    delayMs = Math.min(delayMs, remainingMs);
  }
  // Sync before blocking, because a pass may have been granted on another device.
  if (delayMs <= POLL_INTERVAL_MS) pollTimer = setTimeout(syncAndEnforce, delayMs);
  else if (tabsInUse.length > 0 || delayMs <= NOTICE_LEAD_MS)
    pollTimer = setTimeout(scheduleEnforcement, POLL_INTERVAL_MS);

  syncOnActivityChange(
    foregroundTab && isServerAddress(guardState, foregroundTab.address)
      ? "off"
      : tabsInUse.map(({ target }) => target.id).join(),
  );
}

/**
 * @param {GuardState | undefined} guardState
 * @param {BrowserTab} tab
 * @param {boolean} mayBeInUse
 * @param {boolean} hasNavigated
 * @returns {Promise<{tabId: number, target: Target, isMemoryOnly: boolean} | undefined>} The tab's target, if it is
 *   allowed and in use.
 */
async function enforcePlanInTab(guardState, tab, mayBeInUse, hasNavigated) {
  const address = await getTabAddress(tab.id);
  const target = guardState && resolveTarget(guardState, address);
  await applyStyles(guardState, tab.id, target);
  if (!target) return undefined;
  const { reason } = evaluateAccess(guardState, target);
  if (reason === "notCovered") return undefined;
  const isInUse = !isClosingReason(reason) && mayBeInUse && (await isTabInUse(tab));
  const isMemoryOnly = isMemoryOnlyTab(tab);
  if (!isBlockingReason(reason)) return isInUse ? { tabId: tab.id, target, isMemoryOnly } : undefined;
  if (hasNavigated && !isMemoryOnly && expectedRedirectByTabId.get(tab.id) === address) {
    await saveValues({ selfServing: [...new Set(guardState.selfServing).add(target.owner)] });
  }
  // "pauseFirst" applies only to a new open, so an inactive tab is not redirected.
  if (isClosingReason(reason) || isInUse || hasNavigated) await blockTab(tab, address);
  return undefined;
}

/**
 * Syncs when `activityKey` changes, to report usage and to fetch plan edits. Navigation between uncovered sites does
 * not change the key.
 * @param {string} activityKey
 */
function syncOnActivityChange(activityKey) {
  if (activityKey !== (lastActivityKey ?? "")) syncAndEnforce();
  lastActivityKey = activityKey;
}
