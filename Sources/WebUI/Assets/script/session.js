// The client side of the session protocol: posts numbered events in order, and receives page updates in responses or as
// server-sent events.

import { syncControls } from "./controls.js";
import { runAfterNextPaint } from "./deferred-rendering.js";
import { collectDraft, loadDraft, restoreDraft, saveDraft } from "./drafts.js";
import { syncHistory } from "./history.js";
import { performBrowserRequest } from "./requests.js";
import "./sliders.js";
import { addRules } from "./styles.js";
import { appName, buildEndpointUrl, cancelEvent, sendEvent, tab } from "./tab.js";
import { promptForPasscode } from "./unlock.js";
import { focusTopScreen, getTopLayer, openDialogs, renderPage, showNotice } from "./view.js";

const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");
let eventStream = /** @type {EventSource | null} */ (null);
let lastRequestId = 0;
let isPosting = false;
let needsAnotherPost = false;
let isSessionClosed = false;

/**
 * Posts the queued events, one request at a time to preserve order. Each request includes the unacknowledged events, so
 * retries are lossless.
 */
async function postEvents() {
  needsAnotherPost = isPosting;
  if (isPosting || isSessionClosed) return;
  isPosting = true;
  const events = tab.queue.slice(0, 50);
  tab.lastPostedNumber = Math.max(tab.lastPostedNumber, events.at(-1)?.number ?? 0);
  try {
    const body = JSON.stringify({ events, revision: tab.current.revision, performed: lastRequestId });
    const response = await fetch(buildEndpointUrl("events"), { method: "POST", body });
    if ([401, 403, 410].includes(response.status)) return restartSession((await response.json()).error?.code);
    if (response.status === 413) cancelLargestEvent(events);
    else if (response.ok) applyUpdate(await response.json());
    else throw new Error(response.statusText);
    if (tab.failureCount > 1) showNotice("");
    tab.failureCount = 0;
    openEventStream();
  } catch {
    if (++tab.failureCount > 1)
      showNotice(`${appName} is not answering. What you typed is kept, and this page will reconnect.`);
    await new Promise((resolve) => setTimeout(resolve, Math.min(100 * 2 ** tab.failureCount, 1500)));
    needsAnotherPost = !document.hidden;
  }
  isPosting = false;
  if (needsAnotherPost || tab.queue.length > 0) postEvents();
}

/** @param {import("./tab.js").PageEvent[]} events */
function cancelLargestEvent(events) {
  const largestEvent = events.reduce((first, second) => (second.value.length > first.value.length ? second : first));
  cancelEvent(largestEvent);
  showNotice(`That text is too long for ${appName} to take.`, 8);
}

/**
 * Saves the draft and reloads the page, after a server restart, a session expiry or an authentication error.
 * @param {string} [errorCode] The `error.code` of the response.
 */
async function restartSession(errorCode) {
  isSessionClosed = true;
  closeEventStream();
  // An unpaired browser must not retain the draft.
  const draft = errorCode === "notPaired" ? null : collectDraft();
  // Restore the URL, which Back may have changed while the server was unreachable.
  if (draft) history.replaceState(history.state, "", tab.current.address);
  if (draft && errorCode === "locked") await promptForPasscode();
  saveDraft(draft);
  location.reload();
}

/** @param {import("./tab.js").PageUpdate} update */
function applyUpdate(update) {
  // Responses and stream messages can arrive out of order.
  if (update.revision > tab.current.revision && update.html !== undefined) {
    addRules(update.css ?? "");
    renderPage(update.html, tab.queue.length > 0);
  }
  if (update.revision >= tab.current.revision) tab.current = update;
  tab.queue = tab.queue.filter((event) => event.number > update.applied);
  for (const request of update.requests.filter(({ id }) => id > lastRequestId)) {
    lastRequestId = request.id;
    performBrowserRequest(request);
  }
  syncControls();
  restoreDraft();
  // Title and history changes cause work in the browser process, which would delay the first frame.
  runAfterNextPaint(() => {
    if (document.title !== tab.current.title) document.title = tab.current.title;
    syncHistory();
  });
}

/** Browsers allow six connections per host, so only a visible tab opens a stream. */
function openEventStream() {
  if (document.hidden || eventStream) return;
  eventStream = new EventSource(buildEndpointUrl("stream", { revision: tab.current.revision }));
  eventStream.onmessage = ({ data }) => applyUpdate(JSON.parse(data));
  eventStream.onerror = () => {
    closeEventStream();
    // `EventSource` exposes no status code, so a POST request determines the cause.
    setTimeout(postEvents, 250);
  };
}

function closeEventStream() {
  eventStream?.close();
  eventStream = null;
}

function sendColorScheme() {
  sendEvent("scheme", darkSchemeQuery.matches ? "dark" : "light");
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) closeEventStream();
  sendEvent("phase", document.hidden ? "background" : "active");
});
darkSchemeQuery.addEventListener("change", sendColorScheme);
// Save the draft only for a reload, which clears the storage immediately. Other navigations must store nothing.
addEventListener("pageswap", ({ activation }) => {
  if (activation?.navigationType === "reload" && tab.failureCount === 0 && !isSessionClosed)
    saveDraft(collectDraft(true));
});
addEventListener("pagehide", () => {
  // While the server is unreachable, this page has the only copy of the draft.
  if (tab.failureCount > 0 && !isSessionClosed) saveDraft(collectDraft());
  navigator.sendBeacon(buildEndpointUrl("close"));
});
addEventListener("pageshow", ({ persisted }) => persisted && restartSession());

tab.flushQueue = postEvents;
openDialogs();
if (getTopLayer().matches("dialog")) focusTopScreen();
loadDraft();
applyUpdate(tab.current);
openEventStream();
if (darkSchemeQuery.matches) sendColorScheme();
if (document.hidden) sendEvent("phase", "background");
