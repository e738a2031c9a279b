// The pause page's logic after the first paint: records the pause in Off, and handles navigation from it.

import { addAllowRule } from "../shared/allow-rules.js";
import { evaluateAccess, isBlocked } from "../shared/gate.js";
import { resolveTarget } from "../shared/schedule.js";
import { canOpenServerPages, postJson } from "../shared/server.js";
import { buildPauseText } from "../shared/status-text.js";
import { readGuardState } from "../shared/storage.js";
import { parseWebAddress } from "../shared/url-matching.js";
import { renderAllowedLinks } from "./allowed-links.js";
import { renderBypassOptions } from "./bypass-options.js";
import { formatConnectionMessage, getElement, refreshGuardState, showError, updateElement } from "./page.js";

const MAX_REDIRECT_COUNT = 5;
const REDIRECT_WINDOW_MS = 10_000;
/** The state is polled because a period can end or Off can reconnect while the page is open. */
const POLL_INTERVAL_MS = 5000;

/**
 * @type {Promise<import("./bypass-options.js").PauseRecord | undefined> | undefined} The latest request to record this
 *   pause.
 */
let recordRequest;
let isNavigating = false;

/**
 * @param {string} address
 * @param {(pauseText: PauseText) => void} renderText
 * @param {Promise<unknown>} walkAwayPromise
 */
export async function initializePause(address, renderText, walkAwayPromise) {
  // `address` is untrusted: any site can link to this page with an arbitrary fragment.
  const url = parseWebAddress(address);
  if (!url) return updateElement("done", true);
  const tab = await chrome.tabs.getCurrent();
  if (tab?.mutedInfo?.reason === "extension") await chrome.tabs.update(tab.id, { muted: false });
  const storedState = await readGuardState();
  const target = storedState && resolveTarget(storedState, address);
  // Skip rendering for an allowed URL that was redirected here only for evaluation.
  if (target && isBlocked(storedState, target)) {
    renderText(buildPauseText(storedState, target, address));
    renderAllowedLinks(storedState, target, (allowedAddress) =>
      openAllowedAddress(storedState.pairing, allowedAddress),
    );
    await waitUntilActive(tab);
  }
  const guardState = await refreshGuardState();
  if (guardState && isBlocked(guardState, resolveTarget(guardState, address)))
    return runPause(guardState, address, renderText, walkAwayPromise);
  if (!getElement("done").hidden) return;
  if (detectRedirectLoop(address)) return updateElement("done", true);
  if (tab && guardState) await addAllowRule(tab.id, url, guardState.schedule.places).catch(console.error);
  location.replace(address);
}

/**
 * @param {GuardState} initialState
 * @param {string} address
 * @param {(pauseText: PauseText) => void} renderText
 * @param {Promise<unknown>} walkAwayPromise
 */
async function runPause(initialState, address, renderText, walkAwayPromise) {
  /** @type {import("./bypass-options.js").PauseRecord | undefined} */
  let pause;
  let renderedStateKey = "";
  /** @param {GuardState | undefined} guardState */
  const updatePause = async (guardState) => {
    const target = guardState && resolveTarget(guardState, address);
    if (!target) return;
    renderText(buildPauseText(guardState, target, address));
    const { reason, isStrict } = evaluateAccess(guardState, target);
    const stateKey = [guardState.link, reason, isStrict].join();
    if (stateKey === renderedStateKey) return;
    renderedStateKey = stateKey;
    updateElement("link-note", formatConnectionMessage(guardState));
    renderAllowedLinks(guardState, target, (allowedAddress) => openAllowedAddress(guardState.pairing, allowedAddress));
    // Off rejects a pause for a limit that only memory-only usage has reached.
    const reportedState = { ...guardState, usage: guardState.usage.filter((interval) => !interval.isMemoryOnly) };
    if (guardState.link === "online" && isBlocked(reportedState, target) && !isNavigating) {
      recordRequest = recordPause(guardState, address);
      pause = await recordRequest;
    }
    await renderBypassOptions(guardState, target, address, guardState.link === "online" ? pause : undefined);
  };
  await updatePause(initialState);
  const pollTimer = setInterval(async () => document.hidden || updatePause(await readGuardState()), POLL_INTERVAL_MS);
  await walkAwayPromise;
  clearInterval(pollTimer);
  if (pause) await postJson(initialState.pairing, "/api/pauses/walk-away", { pause: pause.id }).catch(showError);
}

/**
 * Records the pause in Off, and links to Off's screen for it if this window can load that.
 * @param {GuardState} guardState
 * @param {string} address
 */
async function recordPause(guardState, address) {
  const { pairing } = guardState;
  /** @type {import("./bypass-options.js").PauseRecord | undefined} */
  const pause = await postJson(pairing, "/api/pauses", { address }).catch(showError);
  if (!pause || !(await canOpenServerPages(guardState))) return pause;
  const pauseUrl = `${pairing.address}/pause?id=${pause.id}&to=${encodeURIComponent(address)}`;
  for (const [id, url] of Object.entries({ help: `${pauseUrl}&help=yes`, reflect: pauseUrl })) {
    getElement(id).setAttribute("href", url);
    updateElement(id, true);
  }
  return pause;
}

/**
 * Discards the pause's record, because the visit was not an urge, and navigates to `allowedAddress`.
 * @param {Pairing} pairing
 * @param {string} allowedAddress
 */
async function openAllowedAddress(pairing, allowedAddress) {
  isNavigating = true;
  const pause = await recordRequest;
  if (pause) await postJson(pairing, "/api/pauses/discard", { pause: pause.id }).catch(console.error);
  location.assign(allowedAddress);
}

/**
 * Resolves when `tab` is active, so that a background tab neither records an urge nor resumes playback.
 * @param {BrowserTab | undefined} tab
 */
async function waitUntilActive(tab) {
  if (!tab || tab.active) return;
  await new Promise((resolve) => {
    chrome.tabs.onActivated.addListener(({ tabId }) => tabId === tab.id && resolve(undefined));
    chrome.tabs.getCurrent().then((currentTab) => currentTab?.active && resolve(undefined));
  });
}

/**
 * Records a visit to `address`, and returns whether it had `MAX_REDIRECT_COUNT` visits within `REDIRECT_WINDOW_MS`.
 * @param {string} address
 */
function detectRedirectLoop(address) {
  /** @type {{address: string, at: number}[]} */
  const storedVisits = JSON.parse(sessionStorage.getItem("visits") ?? "[]");
  const visits = storedVisits.filter(
    (visit) => visit.address === address && Date.now() - visit.at < REDIRECT_WINDOW_MS,
  );
  sessionStorage.setItem("visits", JSON.stringify([...visits, { address, at: Date.now() }]));
  return visits.length >= MAX_REDIRECT_COUNT;
}
