// Synchronizes with Off: uploads local state and downloads the schedule.

import { requestDisconnect, sendCancellation } from "../shared/disconnect.js";
import { canSendTechnicalData, findSitesWithoutPermission } from "../shared/permissions.js";
import { getCoveredTargets, getCurrentDay, MINUTE_MS } from "../shared/schedule.js";
import { ApiError, createUnknownServerError, postJson } from "../shared/server.js";
import { dequeueUsage, readStorage, removeValues, saveSchedule, saveValues } from "../shared/storage.js";

/** The API's limit on intervals per request. */
const MAX_BATCH_SIZE = 500;
/** A smaller clock offset is indistinguishable from request latency. */
const CLOCK_TOLERANCE_MS = 1000;
const GUARD_DISABLED_MESSAGE =
  "Off is running, but its config.json switches the extension off. Set “guard” to true there, and restart Off.";

export async function syncWithServer() {
  await syncUsageAndSchedule();
  const { leaving: pendingDisconnect, hasUnsentCancellation, link: connectionState, now } = await readStorage();
  if (hasUnsentCancellation && connectionState === "online") await sendCancellation();
  if (
    pendingDisconnect &&
    (pendingDisconnect.at <= now || (!pendingDisconnect.isKnownToOff && connectionState === "online"))
  )
    await requestDisconnect();
}

/**
 * Queued data is removed only after a schedule that includes it is saved, and uploads are idempotent. An interrupted
 * sync therefore loses or duplicates nothing.
 */
async function syncUsageAndSchedule() {
  const {
    pairing,
    schedule: storedSchedule,
    clockOffset = 0,
    queue,
    quiet: quietTime,
    watchedDays: storedWatchedDays = [],
    now,
  } = await readStorage();
  if (!pairing) return;
  const watchedDays = [
    ...new Set(
      storedSchedule ? [...storedWatchedDays, getCurrentDay({ schedule: storedSchedule, now })] : storedWatchedDays,
    ),
  ];
  if (watchedDays.length > storedWatchedDays.length) await saveValues({ watchedDays });
  try {
    // If the clock was set back, intervals that end after `now` stay queued.
    const uploadedIntervals = await uploadUsage(
      pairing,
      queue.filter((interval) => interval.end <= now),
    );
    const isQuietTimeSynced = quietTime && (await uploadQuietTime(pairing, quietTime.end - now));
    const permissions = await getPermissionStatus(
      storedSchedule && getCoveredTargets({ schedule: storedSchedule, now }),
    );
    const extensionVersion = chrome.runtime.getManifest().version;
    const requestTime = Date.now();
    /** @type {Schedule} */
    const schedule = await postJson(pairing, "/api/heartbeat", { ...permissions, extensionVersion, watchedDays });
    const responseTime = Date.now();
    // A response from another server on Off's port must not overwrite the schedule.
    if (!schedule.periods?.length) throw createUnknownServerError(pairing.address);
    if (!schedule.places) throw new ApiError(0, "This extension needs a newer version of Off. Update Off.");
    const latestState = await readStorage();
    if (latestState.pairing?.token !== pairing.token) return;
    const offsetMs = estimateClockOffset(schedule.now, requestTime, responseTime, clockOffset);
    await saveSchedule(schedule, { link: "online", clockOffset: offsetMs, watchedDays: [] });
    await dequeueUsage(uploadedIntervals);
    if (isQuietTimeSynced && latestState.quiet?.end === quietTime.end) await removeValues("quiet");
  } catch (error) {
    if (!(error instanceof ApiError)) return saveValues({ link: "offline" });
    if (error.status === 401) return saveValues({ link: "revoked" });
    await saveValues({ link: "refused", refusal: error.status === 404 ? GUARD_DISABLED_MESSAGE : error.message });
  }
}

/**
 * @param {Pairing} pairing
 * @param {UsageInterval[]} queue
 * @returns {Promise<UsageInterval[]>} The intervals that Off accepted.
 */
async function uploadUsage(pairing, queue) {
  const uploadedIntervals = [];
  for (let startIndex = 0; startIndex < queue.length; startIndex += MAX_BATCH_SIZE) {
    const batch = queue.slice(startIndex, startIndex + MAX_BATCH_SIZE);
    const intervals = batch.map(({ app, feed, start, end }) => ({ app, feed, start, end }));
    if (await isRequestAccepted(postJson(pairing, "/api/usage", { source: "extension", intervals })))
      uploadedIntervals.push(...batch);
  }
  return uploadedIntervals;
}

/**
 * Returns true if the quiet time has expired or Off accepts it. A rejected one stays active locally until it expires.
 * @param {Pairing} pairing
 * @param {number} remainingMs
 */
const uploadQuietTime = async (pairing, remainingMs) =>
  remainingMs <= 0 ||
  isRequestAccepted(postJson(pairing, "/api/quiet", { minutes: Math.ceil(remainingMs / MINUTE_MS) }));

/**
 * Returns false on an `ApiError`, so that a rejected upload does not prevent the schedule download.
 * @param {Promise<unknown>} request
 */
async function isRequestAccepted(request) {
  try {
    await request;
    return true;
  } catch (error) {
    if (error instanceof ApiError) return false;
    throw error;
  }
}

/**
 * Returns the granted browser permissions, so that Off's Settings can warn about missing ones.
 * @param {Target[]} targets
 */
async function getPermissionStatus(targets = []) {
  // These constants disclose nothing and cause no warning in Off. The popup still displays the actual permissions.
  if (!(await canSendTechnicalData())) return { privateWindows: true, sitesWithoutAccess: [] };
  return {
    privateWindows: await chrome.extension.isAllowedIncognitoAccess(),
    sitesWithoutAccess: (await findSitesWithoutPermission(targets)).map((site) => site.app),
  };
}

/**
 * Returns Off's clock minus the local clock, in milliseconds. Off may run on another host, and both must agree on
 * period boundaries.
 * @param {number} serverTime
 * @param {number} requestTime
 * @param {number} responseTime
 * @param {number} currentOffsetMs Returned unchanged while it is within the tolerance, to avoid jitter.
 */
function estimateClockOffset(serverTime, requestTime, responseTime, currentOffsetMs) {
  // A long round trip, such as one across a system suspend, gives no usable estimate.
  if (Math.abs(responseTime - requestTime) > 2 * CLOCK_TOLERANCE_MS) return currentOffsetMs;
  const [minOffsetMs, maxOffsetMs] = [serverTime - responseTime, serverTime - requestTime];
  return (
    [currentOffsetMs, 0].find(
      (offsetMs) => minOffsetMs - CLOCK_TOLERANCE_MS < offsetMs && offsetMs < maxOffsetMs + CLOCK_TOLERANCE_MS,
    ) ?? maxOffsetMs
  );
}
