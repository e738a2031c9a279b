// Tab helpers. A tab can close between any two calls, so a missing tab is not an error.

export const PAUSE_PAGE_URL = chrome.runtime.getURL("pages/pause.html");

/**
 * Returns the URL of the tab's top frame. Unlike `tabs.get`, this needs no `tabs` permission, which would expose
 * titles.
 * @param {number} tabId
 */
export async function getTabAddress(tabId) {
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => null);
  return frame?.url ?? "";
}

/**
 * Returns the active tab of the last focused window, or the only active tab if `chrome.windows` is unavailable.
 * @returns {Promise<(BrowserTab & {address: string, hasFocus: boolean}) | undefined>}
 */
export async function getForegroundTab() {
  const focusedWindow = await chrome.windows?.getLastFocused().catch(() => undefined);
  if (chrome.windows && !focusedWindow) return undefined;
  const [tab] = await chrome.tabs.query({ active: true, ...(focusedWindow && { windowId: focusedWindow.id }) });
  return tab && { ...tab, address: await getTabAddress(tab.id), hasFocus: focusedWindow?.focused ?? true };
}

/**
 * @param {number} tabId
 * @param {string} address
 */
export async function redirectToPause(tabId, address) {
  await chrome.tabs.update(tabId, { url: `${PAUSE_PAGE_URL}#${address}` }).catch(() => {});
}
