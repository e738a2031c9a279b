// Measures usage, with one active interval per target. Overlapping intervals are counted once.

import { MINUTE_MS } from "../shared/schedule.js";
import { enqueueUsage, getContextKey, readServerTime, saveMemoryOnlyUsage } from "../shared/storage.js";

/** The heartbeat fires every 30 seconds, so a longer gap indicates a system suspend. */
const MAX_HEARTBEAT_GAP_MS = 40_000;
/** Limits an interval's duration to far below the API's maximum of 24 hours. */
const MAX_INTERVAL_MS = 60 * MINUTE_MS;
/** A session storage key, so that active intervals do not survive a browser restart. */
const ACTIVE_INTERVALS_KEY = getContextKey("stretches");

/** @typedef {{tabId: number, use: UsageInterval}} ActiveInterval */

/** Extends the active intervals to the current time and saves them. Drops them after a suspend or a clock change. */
export async function extendActiveIntervals() {
  const activeIntervals = await readActiveIntervals();
  if (activeIntervals.length === 0) return;
  const now = await readServerTime();
  const extendedIntervals = activeIntervals
    .filter(({ use: interval }) => now >= interval.end && now - interval.end <= MAX_HEARTBEAT_GAP_MS)
    .map(({ tabId, use: interval }) => ({ tabId, use: { ...interval, end: now } }));
  const intervals = extendedIntervals
    .map(({ use: interval }) => interval)
    .filter((interval) => interval.end > interval.start);
  const memoryOnlyIntervals = intervals.filter((interval) => interval.isMemoryOnly);
  await Promise.all(intervals.filter((interval) => !interval.isMemoryOnly).map(enqueueUsage));
  await saveMemoryOnlyUsage(memoryOnlyIntervals, now);
  await chrome.storage.session.set({ [ACTIVE_INTERVALS_KEY]: extendedIntervals });
}

/**
 * Replaces the active intervals. An interval continues if `newIntervals` has one with the same target and Day.
 * @param {ActiveInterval[]} newIntervals Zero-length intervals at the current time.
 */
export async function setActiveIntervals(newIntervals) {
  const activeIntervals = await readActiveIntervals();
  if (activeIntervals.length + newIntervals.length === 0) return;
  const mergedIntervals = newIntervals.map(({ tabId, use: interval }) => {
    const existingInterval = activeIntervals
      .map((active) => active.use)
      .find(
        (active) =>
          active.place === interval.place &&
          active.day === interval.day &&
          active.isMemoryOnly === interval.isMemoryOnly,
      );
    if (!existingInterval) return { tabId, use: interval };
    return {
      tabId,
      use:
        existingInterval.end - existingInterval.start < MAX_INTERVAL_MS
          ? existingInterval
          : { ...interval, start: existingInterval.end },
    };
  });
  await chrome.storage.session.set({ [ACTIVE_INTERVALS_KEY]: mergedIntervals });
}

export async function readActiveIntervals() {
  return /** @type {ActiveInterval[]} */ (
    (await chrome.storage.session.get(ACTIVE_INTERVALS_KEY))[ACTIVE_INTERVALS_KEY] ?? []
  );
}
