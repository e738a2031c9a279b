// Disconnection from Off. A strict rule or an active quiet time defers it to the next Day.

import { getCurrentRules, getDayEnd, getQuietEnd } from "./schedule.js";
import { postJson } from "./server.js";
import { clearPairing, readGuardState, readStorage, removeValues, saveValues } from "./storage.js";

/** Sends or retries the disconnection request. If the request fails, computes the effective time from the schedule. */
export async function requestDisconnect() {
  const { pairing, leaving: pendingDisconnect, now } = await readStorage();
  if (!pairing) return;
  await removeValues("hasUnsentCancellation");
  /** @type {{effectiveFrom?: number | null}} */
  const { effectiveFrom } = await postJson(pairing, "/api/disconnect", {}).catch(() => ({}));
  if (effectiveFrom === null) return clearPairing();
  if (effectiveFrom) return saveValues({ leaving: { at: effectiveFrom, isKnownToOff: true } });
  const disconnectTime = pendingDisconnect?.at ?? getDisconnectTime(await readGuardState());
  await (disconnectTime > now ? saveValues({ leaving: { ...pendingDisconnect, at: disconnectTime } }) : clearPairing());
}

/** Cancels the pending disconnection locally, and sends the cancellation to Off. */
export async function cancelDisconnect() {
  await saveValues({ hasUnsentCancellation: true });
  await removeValues("leaving");
  await sendCancellation();
}

/** Sends the cancellation to Off. On failure, `hasUnsentCancellation` stays set and the next sync retries. */
export async function sendCancellation() {
  const { pairing } = await readStorage();
  if (!pairing) return;
  await postJson(pairing, "/api/disconnect/cancel", {}).then(
    () => removeValues("hasUnsentCancellation"),
    console.error,
  );
}

/**
 * @param {GuardState | undefined} guardState
 * @returns {number} The time at which a disconnection requested now takes effect, or 0 if it is immediate.
 */
export function getDisconnectTime(guardState) {
  const isDeferred =
    guardState &&
    (getQuietEnd(guardState) ||
      getCurrentRules(guardState).some(({ plan, state }) => plan.strict && !(plan.trial && state === "rest")));
  return isDeferred ? getDayEnd(guardState) : 0;
}
