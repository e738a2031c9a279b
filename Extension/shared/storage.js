// Persistent state. The browser can terminate the background script at any time.

import { getCoveredTargets } from "./schedule.js";

const USAGE_KEY_PREFIX = "use:";
/** The session storage key for `isMemoryOnly` intervals. */
const MEMORY_ONLY_USAGE_KEY = "memoryOnlyUsage";
/** Exceeds the length of any Day, which is the period of a daily limit. */
const MEMORY_ONLY_RETENTION_MS = 48 * 60 * 60 * 1000;

/**
 * Returns a separate key per interval, because Chromium's incognito background script writes to the same storage.
 * @param {UsageInterval} interval
 */
const getUsageKey = (interval) => `${USAGE_KEY_PREFIX}${interval.start}:${interval.place}`;

/**
 * Prefixes `name` in the incognito context, so that the two background scripts use different keys.
 * @param {string} name
 */
export const getContextKey = (name) => (chrome.extension.inIncognitoContext ? `private:${name}` : name);

/**
 * Adds `owner` and `place`, which the intervals that version 1.0 queued lack.
 * @param {Omit<UsageInterval, "owner" | "place">} interval
 * @returns {UsageInterval}
 */
const migrateQueuedInterval = (interval) => ({ owner: interval.app, place: interval.app, ...interval });

/** @returns {Promise<StoredState & {schedule?: Schedule, queue: UsageInterval[], now: number}>} */
export async function readStorage() {
  const storedState = await chrome.storage.local.get(null);
  const queue = Object.keys(storedState).flatMap((key) =>
    key.startsWith(USAGE_KEY_PREFIX) ? [migrateQueuedInterval(/** @type {UsageInterval} */ (storedState[key]))] : [],
  );
  const now = Date.now() + Number(storedState.clockOffset ?? 0);
  const schedule = typeof storedState.schedule === "string" ? JSON.parse(storedState.schedule) : undefined;
  // A schedule without `places` cannot be evaluated. The next sync replaces it.
  return { ...storedState, schedule: schedule?.places && schedule, queue, now };
}

/** @returns {Promise<GuardState | undefined>} Undefined until the extension is paired and has a schedule. */
export async function readGuardState() {
  const {
    pairing,
    link: connectionState = "offline",
    schedule,
    queue,
    goOns: confirmations = [],
    now,
    ...otherValues
  } = await readStorage();
  if (!pairing || !schedule) return undefined;
  schedule.goOns.push(...confirmations);
  if (otherValues.quiet) {
    const targetIds = [...(schedule.quietPlaces ?? []), ...getCoveredTargets({ schedule, now }).map(({ id }) => id)];
    // Clamp `start`, so that the quiet time stays active if the clock is set back.
    const start = Math.min(otherValues.quiet.start, now);
    schedule.quiet.periods.push({
      start,
      end: otherValues.quiet.end,
      plan: schedule.quiet.plans.push({ places: targetIds }) - 1,
    });
  }
  const usage = [...schedule.usage, ...queue, ...(await readMemoryOnlyUsage())];
  return { ...otherValues, pairing, link: connectionState, schedule, usage, now };
}

const isFirefox = () => "browser_specific_settings" in chrome.runtime.getManifest();

/**
 * Whether `tab` is in a Firefox private window, whose data Mozilla's add-on policies forbid persisting.
 * @param {BrowserTab} tab
 */
export const isMemoryOnlyTab = (tab) => Boolean(tab.incognito) && isFirefox();

const readMemoryOnlyUsage = async () =>
  /** @type {UsageInterval[]} */ (
    (await chrome.storage.session.get(MEMORY_ONLY_USAGE_KEY))[MEMORY_ONLY_USAGE_KEY] ?? []
  );

/**
 * Saves `intervals` in session storage, replacing those with the same key, and prunes expired ones.
 * @param {UsageInterval[]} intervals
 * @param {number} now
 */
export async function saveMemoryOnlyUsage(intervals, now) {
  if (intervals.length === 0) return;
  const replacedKeys = intervals.map(getUsageKey);
  const retainedIntervals = (await readMemoryOnlyUsage()).filter(
    (interval) => now - interval.end < MEMORY_ONLY_RETENTION_MS && !replacedKeys.includes(getUsageKey(interval)),
  );
  await chrome.storage.session.set({ [MEMORY_ONLY_USAGE_KEY]: [...retainedIntervals, ...intervals] });
}

/** Returns the current time on Off's clock, in Unix milliseconds. */
export const readServerTime = async () =>
  Date.now() + Number((await chrome.storage.local.get("clockOffset")).clockOffset ?? 0);

/** @param {StoredState} values */
export const saveValues = (values) => chrome.storage.local.set(values);

/**
 * Stores `schedule` as a JSON string, which the browser reads many times faster than a nested object.
 * @param {Schedule} schedule
 * @param {StoredState} values
 */
export const saveSchedule = (schedule, values) =>
  chrome.storage.local.set({ ...values, schedule: JSON.stringify(schedule) });

/** @param {(keyof StoredState | "schedule")[]} keys */
export const removeValues = (...keys) => chrome.storage.local.remove(keys);

/** Removes the pairing and its state. Queued usage is retained for the next pairing. */
export const clearPairing = () =>
  removeValues(
    "pairing",
    "link",
    "refusal",
    "schedule",
    "clockOffset",
    "quiet",
    "goOns",
    "leaving",
    "hasUnsentCancellation",
    "watchedDays",
  );

/**
 * Adds `interval` to the upload queue, replacing an entry with the same key.
 * @param {UsageInterval} interval
 */
export const enqueueUsage = (interval) => chrome.storage.local.set({ [getUsageKey(interval)]: interval });

/**
 * Removes `uploadedIntervals` from the queue. An interval whose `end` has changed since the upload stays queued.
 * @param {UsageInterval[]} uploadedIntervals
 */
export async function dequeueUsage(uploadedIntervals) {
  const storedIntervals = /** @type {Record<string, UsageInterval | undefined>} */ (
    await chrome.storage.local.get(uploadedIntervals.map(getUsageKey))
  );
  await chrome.storage.local.remove(
    uploadedIntervals
      .filter((interval) => storedIntervals[getUsageKey(interval)]?.end === interval.end)
      .map(getUsageKey),
  );
}
