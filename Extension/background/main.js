// The entry point. Listeners must be registered synchronously, or they do not wake a suspended background script.

import { getContextKey } from "../shared/storage.js";
import { PAUSE_PAGE_URL, redirectToPause } from "../shared/tabs.js";
import { handlePageChange, interceptNavigation, scheduleEnforcement, syncAndEnforce } from "./guard.js";
import { servePausePage } from "./pause-page.js";
import { getPauseText } from "./pause-text-cache.js";

const HEARTBEAT_ALARM_NAME = getContextKey("heartbeat");

chrome.runtime.onInstalled.addListener(({ reason }) => {
  if (reason === "install" && !chrome.extension.inIncognitoContext) chrome.runtime.openOptionsPage();
  syncAndEnforce();
});

// The message "refresh" triggers a sync, and `{pauseAt}` requests the pause page's text.
chrome.runtime.onMessage.addListener((message, _sender, sendResponse) => {
  (typeof message === "string" ? syncAndEnforce() : getPauseText(message.pauseAt)).then(sendResponse, () =>
    sendResponse(),
  );
  return true;
});

addEventListener("fetch", (event) => servePausePage(/** @type {FetchEvent} */ (event)));

const { alarms, idle, permissions, runtime, tabs, webNavigation, windows } = chrome;

for (const event of [runtime.onStartup, alarms.onAlarm, permissions.onAdded, permissions.onRemoved]) {
  event.addListener(() => syncAndEnforce());
}

// Mobile browsers lack the `windows` and `idle` APIs.
for (const event of [tabs.onActivated, windows?.onFocusChanged, idle?.onStateChanged]) {
  event?.addListener(() => scheduleEnforcement());
}
tabs.onRemoved.addListener((tabId) => handlePageChange(tabId));
tabs.onUpdated.addListener((_id, change) => "audible" in change && scheduleEnforcement());

// Request rules do not apply to service worker responses or same-document navigations.
webNavigation.onBeforeNavigate.addListener(
  ({ tabId, frameId, url }) => frameId === 0 && interceptNavigation(tabId, url),
);
webNavigation.onCommitted.addListener(
  ({ tabId, frameId, url }) => frameId === 0 && handlePageChange(tabId, url.startsWith(PAUSE_PAGE_URL)),
);
for (const event of [webNavigation.onHistoryStateUpdated, webNavigation.onErrorOccurred]) {
  event.addListener(({ tabId, frameId }) => frameId === 0 && scheduleEnforcement(tabId));
}

// Chromium blocks the redirect if the initiator has an opaque origin, such as a sandboxed frame.
webNavigation.onErrorOccurred.addListener(({ tabId, frameId, url, error }) => {
  const isBlockedRedirect = frameId === 0 && url.startsWith(PAUSE_PAGE_URL) && error === "net::ERR_BLOCKED_BY_CLIENT";
  if (isBlockedRedirect) redirectToPause(tabId, url.slice(PAUSE_PAGE_URL.length + 1));
});

// Alarms may be lost when the browser restarts.
alarms
  .get(HEARTBEAT_ALARM_NAME)
  .then((alarm) => alarm ?? alarms.create(HEARTBEAT_ALARM_NAME, { periodInMinutes: 0.5 }));
