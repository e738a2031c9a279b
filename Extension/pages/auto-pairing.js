// Pairing without a code. Only a server that is open in a tab is contacted, because any local process can listen on a
// port and impersonate Off.

import { canSendTechnicalData } from "../shared/permissions.js";
import { postJson } from "../shared/server.js";
import { readStorage, removeValues, saveValues } from "../shared/storage.js";

const LOOPBACK_URL_PATTERNS = ["http://127.0.0.1/*", "http://localhost/*"];

/** @returns {Promise<{tab: BrowserTab, url: URL} | undefined>} The most recently accessed tab of Off. */
export async function findServerTab() {
  const tabs = (await chrome.tabs.query({ url: LOOPBACK_URL_PATTERNS })).filter(({ title = "" }) =>
    /(^| · )Off$/.test(title),
  );
  const [tab] = tabs.sort((first, second) => (second.lastAccessed ?? 0) - (first.lastAccessed ?? 0));
  return tab?.url ? { tab, url: new URL(tab.url) } : undefined;
}

/**
 * Sends one pairing request, and saves the token if the user has confirmed. A lock serializes the extension's pages,
 * which share one ticket.
 * @param {string} address
 * @returns {Promise<"waiting" | "confirmed" | "declined">}
 */
export const requestPairing = (address) =>
  navigator.locks.request("pairing", async () => {
    if (!needsPairing(await readStorage())) return "confirmed";
    const ticketKey = `ticket:${address}`;
    const ticket = (await chrome.storage.session.get(ticketKey))[ticketKey] ?? crypto.randomUUID();
    await chrome.storage.session.set({ [ticketKey]: ticket });
    /** @type {{state: "waiting" | "confirmed" | "declined", token?: string}} */
    const { state, token } = await postJson({ address }, "/api/pair/request", { ticket, name: await getBrowserName() });
    if (state !== "waiting") await chrome.storage.session.remove(ticketKey);
    if (token) await savePairing({ address, token });
    return state;
  });

/** @param {Pick<StoredState, "pairing" | "link">} storedState */
export const needsPairing = ({ pairing, link: connectionState }) => !pairing || connectionState === "revoked";

/** @param {Pairing} pairing */
export async function savePairing(pairing) {
  await saveValues({ pairing, link: "online" });
  await removeValues("leaving");
}

/** Returns the name under which Off lists this device. */
export async function getBrowserName() {
  if (!(await canSendTechnicalData())) return "Browser";
  if ("brave" in navigator) return "Brave";
  const namesByToken = { "Firefox/": "Firefox", "Edg/": "Edge", "OPR/": "Opera" };
  return (
    Object.entries(namesByToken).find(([userAgentToken]) => navigator.userAgent.includes(userAgentToken))?.[1] ??
    "Chrome"
  );
}
