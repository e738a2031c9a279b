// Synchronizes with Off: uploads the pending answers and downloads the forecast.

import { deleteAnswer, purgeCaches, readForecast, readPendingAnswers, saveAnswer, saveForecast } from "./storage.js";

/**
 * @typedef {object} SyncResult
 * @property {string} state "online", "offline", or the `Off-Access` header: "locked", "unpaired" or "revoked".
 * @property {string[]} deliveredDayNames The names of the Days whose answers were uploaded.
 * @property {string} [errorMessage] The reason why an answer was rejected or discarded.
 * @property {import("./storage.js").Answer} [futureDayAnswer] An answer for a future Day, which the user must move or
 *   discard.
 */

class AccessDeniedError extends Error {}

/** @param {string} path @param {RequestInit} [options] */
async function sendRequest(path, options) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 6000);
  const response = await fetch(`/offline/${path}`, { ...options, signal: controller.signal });
  const accessStatus = response.headers.get("Off-Access");
  if (!accessStatus) return response;
  await purgeCaches(accessStatus);
  throw new AccessDeniedError(accessStatus);
}

/**
 * Deletes the pending answers that predate `erasedAt`, if it differs from the cached value.
 * @param {string | undefined} erasedAt
 * @param {SyncResult} result
 */
async function discardErasedAnswers(erasedAt, result) {
  if (!erasedAt || erasedAt === (await readForecast()).calendar?.erasedAt) return;
  for (const answer of await readPendingAnswers()) {
    if (!answer.isInDoubt && Date.parse(answer.answeredAt) > Date.parse(erasedAt)) continue;
    await deleteAnswer(answer);
    result.errorMessage = "Off’s data was erased, so what was waiting on this phone was erased too.";
  }
}

/**
 * Downloads and caches the forecast. Returns the server's time and the time of its last erase.
 * @param {SyncResult} result
 */
async function refreshForecast(result) {
  const response = await sendRequest("outlook");
  if (!response.ok) throw new Error(response.statusText);
  const { now, personal: personalData, ...calendar } = await response.json();
  await discardErasedAnswers(calendar.erasedAt, result);
  await saveForecast({ ...calendar, offset: Date.parse(now) - Date.now() }, personalData);
  return { now: Date.parse(now), erasedAt: calendar.erasedAt };
}

/** @param {SyncResult} result */
async function uploadAnswers(result) {
  const { now, erasedAt } = await refreshForecast(result);
  for (const answer of await readPendingAnswers()) {
    if (answer.isInDoubt) continue;
    // The server deduplicates by `answeredAt`, so a future timestamp is clamped and saved before the upload.
    if (Date.parse(answer.answeredAt) > now) {
      answer.answeredAt = new Date(now).toISOString();
      await saveAnswer(answer);
    }
    const response = await sendRequest("check-in", { method: "POST", body: JSON.stringify({ ...answer, erasedAt }) });
    if (response.status === 204) {
      await deleteAnswer(answer);
      result.deliveredDayNames.push(answer.name);
      continue;
    }
    const { code, message } = (await response.json()).error;
    // The next sync deletes the answer.
    if (code === "erased") continue;
    // Flag the answer, or a later retry would record it for a Day that it does not describe.
    if (code === "futureDay") await saveAnswer({ ...answer, isInDoubt: true });
    else result.errorMessage = `Your check-in for ${answer.name} is still waiting. ${message}`;
  }
  result.futureDayAnswer = (await readPendingAnswers()).find(({ isInDoubt }) => isInDoubt);
  if (result.deliveredDayNames.length > 0) await refreshForecast(result);
}

/** @returns {Promise<SyncResult>} */
export async function syncWithServer() {
  /** @type {SyncResult} */
  const result = { state: "online", deliveredDayNames: [] };
  try {
    // The lock serializes tabs, so that a stale forecast cannot overwrite a newer one.
    await navigator.locks.request("exchange", () => uploadAnswers(result));
  } catch (error) {
    result.state = error instanceof AccessDeniedError ? error.message : "offline";
  }
  return result;
}

/** @param {string[]} dayNames */
export function formatDeliveryMessage(dayNames) {
  const dayCount = new Set(dayNames).size;
  return dayCount === 1
    ? `Your check-in for ${dayNames[0]} has reached Off.`
    : `Your check-ins for ${dayCount} days have reached Off.`;
}
