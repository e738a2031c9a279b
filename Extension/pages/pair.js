// The pairing page: pairs with Off by confirmation or by code, and displays the pairing status.

import { getDisconnectTime, requestDisconnect } from "../shared/disconnect.js";
import { getCurrentRules } from "../shared/schedule.js";
import { ApiError, postJson } from "../shared/server.js";
import { formatCount, formatTime } from "../shared/status-text.js";
import { readStorage } from "../shared/storage.js";
import { parseWebAddress } from "../shared/url-matching.js";
import { findServerTab, getBrowserName, needsPairing, requestPairing, savePairing } from "./auto-pairing.js";
import { renderWarnings } from "./missing-permissions.js";
import { formatConnectionMessage, getElement, refreshGuardState, updateElement } from "./page.js";

const POLL_INTERVAL_MS = 700;
/** The path of Off's page that confirms a pairing request. */
const CONFIRMATION_PATH = "/extension";

const addressField = /** @type {HTMLInputElement} */ (getElement("address"));
const codeField = /** @type {HTMLInputElement} */ (getElement("code"));

let isDeclined = false;
let hasActivatedServerTab = false;

async function renderPage() {
  const guardState = await refreshGuardState();
  const { pairing, link: connectionState, refusal: errorMessage, leaving: pendingDisconnect } = await readStorage();
  if (pairing) addressField.value = pairing.address;
  updateElement("pairing", needsPairing({ pairing, link: connectionState }));
  updateElement("paired", Boolean(pairing));
  updateElement(
    "heading",
    !pairing ? "Pair with Off" : connectionState === "revoked" ? "Pair with Off again" : "The extension is on",
  );
  const ruleCount = guardState ? getCurrentRules(guardState).length : 0;
  const statusText = ruleCount > 0 ? `Holding ${formatCount(ruleCount, "rule")}` : "Waiting for your plan";
  updateElement("status", pairing && `${statusText} · ${pairing.address}`);
  updateElement("link-note", formatConnectionMessage({ link: connectionState, refusal: errorMessage }));
  updateElement("disconnect", !pendingDisconnect);
  if (guardState) await renderWarnings(guardState, renderPage);
}

/** @returns {Promise<string | undefined>} An error message, or undefined on success. */
async function pairWithCode() {
  const enteredAddress = addressField.value.trim();
  const url = parseWebAddress(enteredAddress.includes("://") ? enteredAddress : `http://${enteredAddress}`);
  if (!url) return "That is not an address. It looks like http://127.0.0.1:6330.";
  // `permissions.request` requires user activation, so it precedes any other `await`. Loopback hosts are already
  // granted.
  if (!(await chrome.permissions.request({ origins: [`${url.protocol}//${url.hostname}/*`] }))) {
    return `The extension needs your permission to reach ${url.hostname}.`;
  }
  try {
    /** @type {{token: string}} */
    const { token } = await postJson({ address: url.origin }, "/api/pair", {
      code: codeField.value,
      name: await getBrowserName(),
    });
    await savePairing({ address: url.origin, token });
    codeField.value = "";
    return undefined;
  } catch (error) {
    return error instanceof ApiError ? error.message : `Off did not answer at ${url.origin}. Check that it is running.`;
  }
}

/** @returns {Promise<string>} A status message. */
async function attemptAutoPairing() {
  const serverTab = await findServerTab();
  if (!serverTab) return "Open Off in this browser, and the extension will find it.";
  const { tab, url } = serverTab;
  getElement("open-off").setAttribute("href", url.origin + CONFIRMATION_PATH);
  try {
    isDeclined = (await requestPairing(url.origin)) === "declined";
  } catch (error) {
    return error instanceof ApiError ? error.message : `Off did not answer at ${url.origin}. Check that it is running.`;
  }
  if (isDeclined) return "You told Off that this extension is not yours, so it is not paired.";
  if (url.pathname === CONFIRMATION_PATH && !hasActivatedServerTab) {
    hasActivatedServerTab = true;
    await chrome.tabs.update(tab.id, { active: true });
  }
  return `The extension has found Off at ${url.origin}. Confirm it there.`;
}

async function pollPairing() {
  try {
    if (getElement("pairing").hidden) return;
    if (!isDeclined) updateElement("progress", await attemptAutoPairing());
    updateElement("ask-again", isDeclined);
    if (!needsPairing(await readStorage())) await renderPage();
  } finally {
    setTimeout(pollPairing, POLL_INTERVAL_MS);
  }
}

getElement("ask-again").onclick = () => {
  isDeclined = false;
};

getElement("code-form").onsubmit = async (event) => {
  event.preventDefault();
  getElement("submit").toggleAttribute("disabled", true);
  const errorMessage = await pairWithCode().catch(String);
  updateElement("fault", errorMessage);
  if (!errorMessage) await renderPage();
  getElement("submit").toggleAttribute("disabled", false);
};

getElement("disconnect").onclick = async () => {
  const guardState = await refreshGuardState();
  const disconnectTime = getDisconnectTime(guardState);
  const confirmationMessage =
    guardState && disconnectTime
      ? `Disconnect at ${formatTime(disconnectTime, guardState.now)}? A strict rule or a quiet time keeps this browser connected until then.`
      : "Disconnect? This browser will stop holding your plan and measuring your use.";
  if (!confirm(confirmationMessage)) return;
  await requestDisconnect();
  await renderPage();
};

renderPage().then(pollPairing);
