// Caches the pause page's text while the navigation to that page is in progress.

import { isBlocked } from "../shared/gate.js";
import { resolveTarget } from "../shared/schedule.js";
import { buildPauseText } from "../shared/status-text.js";
import { readGuardState } from "../shared/storage.js";

/** Covers the page load. The pause page recomputes its text after the first paint. */
const CACHE_TTL_MS = 2000;

/** @type {Map<string, PauseText>} */
const pauseTextByAddress = new Map();

/**
 * @param {GuardState} guardState
 * @param {Target} target
 * @param {string} address
 */
export function cachePauseText(guardState, target, address) {
  pauseTextByAddress.set(address, buildPauseText(guardState, target, address));
  setTimeout(() => pauseTextByAddress.delete(address), CACHE_TTL_MS);
}

/**
 * @param {string} address
 * @returns {Promise<PauseText | undefined>} Undefined if `address` is not blocked.
 */
export async function getPauseText(address) {
  if (pauseTextByAddress.has(address)) return pauseTextByAddress.get(address);
  const guardState = await readGuardState();
  const target = guardState && resolveTarget(guardState, address);
  return target && isBlocked(guardState, target) ? buildPauseText(guardState, target, address) : undefined;
}
