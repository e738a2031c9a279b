// Redirects a tab to the pause page, even if its page has a `beforeunload` handler.

import { getTabAddress, PAUSE_PAGE_URL, redirectToPause } from "../shared/tabs.js";
import { executeInPage } from "./page-script.js";

/** The time after which a tab that has not reached the pause page is replaced. */
const REDIRECT_TIMEOUT_MS = 3000;

/** @type {Set<number>} The tabs with a pending redirect. A second redirect would repeat the `beforeunload` prompt. */
const redirectingTabIds = new Set();
/** @type {Set<number>} The muted tabs in `redirectingTabIds` that the browser failed to discard. */
const undiscardedTabIds = new Set();

/** @param {number} tabId */
export function clearRedirectState(tabId) {
  redirectingTabIds.delete(tabId);
  undiscardedTabIds.delete(tabId);
}

/**
 * @param {BrowserTab} tab
 * @param {string} address
 */
export async function blockTab({ id: tabId, active }, address) {
  if (active && undiscardedTabIds.delete(tabId)) replaceTab(tabId, address).catch(console.error);
  if (redirectingTabIds.has(tabId)) return;
  redirectingTabIds.add(tabId);
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => null);
  // The tab may have navigated since `address` was read.
  if (frame?.url !== address) return void redirectingTabIds.delete(tabId);
  const mayPromptOnUnload = !frame.errorOccurred && !(await executeInPage(tabId, clearDocument));
  if (mayPromptOnUnload) await chrome.tabs.update(tabId, { muted: true }).catch(() => {});
  await redirectToPause(tabId, address);
  setTimeout(() => replaceTab(tabId, address).catch(console.error), REDIRECT_TIMEOUT_MS);
}

/** Runs in the page. `document.open` removes all frames, media elements and window listeners. */
function clearDocument() {
  document.open();
  document.close();
  return true;
}

/**
 * Opens the pause page in a new tab and discards `tabId`, which skips `beforeunload`. Needed if the user cancels the
 * redirect in a page without host permission.
 * @param {number} tabId
 * @param {string} address
 */
async function replaceTab(tabId, address) {
  if (!redirectingTabIds.has(tabId) || (await getTabAddress(tabId)).startsWith(PAUSE_PAGE_URL)) return;
  const { active, index, windowId } = await chrome.tabs.get(tabId);
  await chrome.tabs.create({ url: `${PAUSE_PAGE_URL}#${address}`, active, index, windowId });
  const originalTab = (await chrome.tabs.discard(tabId).catch(() => undefined)) ?? (await chrome.tabs.get(tabId));
  if (originalTab.discarded) await chrome.tabs.remove(originalTab.id);
  else undiscardedTabIds.add(tabId);
}
