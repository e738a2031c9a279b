// Maintains one history entry per navigation push or modal presentation, so that Back reverts the latest.

import { sendEvent, tab } from "./tab.js";

/** Whether a `history.go` call from `syncHistory` is pending. */
let isTraversing = false;
let traversalTimer = 0;
/** The URL of a pending external navigation, or an empty string. */
let externalUrl = "";

/** @returns {number} */
function getHistoryDepth() {
  return history.state?.depth ?? 0;
}

/** @param {string} url Replaces Off's first history entry at the next `syncHistory` call. */
export function scheduleExternalNavigation(url) {
  externalUrl = url;
}

export function syncHistory() {
  if (isTraversing || tab.queue.some((event) => event.token === "back")) return;
  const depth = externalUrl ? 0 : tab.current.depth;
  if (getHistoryDepth() > depth) {
    isTraversing = true;
    // If the browser has evicted the entries, `popstate` never fires.
    traversalTimer = setTimeout(() => {
      isTraversing = false;
      history.replaceState({ depth }, "");
      syncHistory();
    }, 1000);
    history.go(depth - getHistoryDepth());
  } else if (externalUrl) {
    location.replace(externalUrl);
  } else {
    while (getHistoryDepth() < depth) history.pushState({ depth: getHistoryDepth() + 1 }, "", tab.current.address);
    if (tab.current.address && tab.current.address !== location.pathname + location.search) {
      history.replaceState({ depth }, "", tab.current.address);
    }
  }
}

addEventListener("popstate", () => {
  const wasTraversing = isTraversing;
  isTraversing = false;
  clearTimeout(traversalTimer);
  if (!wasTraversing && getHistoryDepth() < tab.current.depth) sendEvent("back", String(getHistoryDepth()));
  else syncHistory();
});
