// Displays a notice one minute before a site closes. Reads no page content.

import { MINUTE_MS } from "../shared/schedule.js";

export const NOTICE_LEAD_MS = MINUTE_MS;

/**
 * Injects the notice into `tabId`. Has no effect without host permission.
 * @param {number} tabId
 * @param {string} targetName
 * @param {number} remainingMs
 */
export function showClosingNotice(tabId, targetName, remainingMs) {
  const text = `${targetName} closes in ${remainingMs > 0.75 * MINUTE_MS ? "a minute" : "less than a minute"}.`;
  chrome.scripting
    .executeScript({ target: { tabId }, func: renderNotice, args: [text, remainingMs], injectImmediately: true })
    .catch(() => {});
}

/**
 * Runs in the page, so it cannot reference this module. The host element remains after dismissal, to prevent a
 * duplicate notice.
 * @param {string} text
 * @param {number} remainingMs
 */
function renderNotice(text, remainingMs) {
  if (document.getElementById("off-notice")) return;
  const notice = Object.assign(document.createElement("div"), { id: "off-notice", popover: "manual" });
  notice.style.cssText = "inset: 16px 16px auto auto; margin: 0; padding: 0; border: 0; background: none";
  const card = document.createElement("div");
  card.setAttribute("role", "alert");
  card.style.cssText = `all: initial; display: flex; align-items: center; gap: 16px; padding: 8px 8px 8px 20px;
    border-radius: 16px; background: #1f5c45; color: #fff; font: 500 16px/1.4 system-ui, sans-serif`;
  const button = Object.assign(document.createElement("button"), { textContent: "OK" });
  button.style.cssText = `min-width: 56px; min-height: 44px; border: 0; border-radius: 10px; background: #f7f3ea;
    color: #1f5c45; font: inherit; cursor: pointer`;
  button.addEventListener("click", () => card.remove());
  card.append(`Off: ${text}`, button);
  notice.attachShadow({ mode: "open" }).append(card);
  document.documentElement.append(notice);
  // A popover renders in the top layer, above full-screen video.
  /** @type {{showPopover?: () => void}} */ (notice).showPopover?.();
  setTimeout(() => notice.remove(), remainingMs + 5000);
}
