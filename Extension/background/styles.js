// Injects the schedule's style sheets, which hide suggestions.

import { getCurrentRules } from "../shared/schedule.js";

/** @param {number} tabId */
const getStylesKey = (tabId) => `styles:${tabId}`;

/**
 * Clears the record of the CSS in `tabId`. The browser removes injected CSS on navigation.
 * @param {number} tabId
 */
export const clearAppliedStyles = (tabId) => chrome.storage.session.remove(getStylesKey(tabId));

/**
 * @param {GuardState | undefined} guardState
 * @param {number} tabId
 * @param {Target | undefined} target
 */
export async function applyStyles(guardState, tabId, target) {
  const activeRules = guardState && target ? getCurrentRules(guardState).filter(({ state }) => state !== "rest") : [];
  const css = [...new Set(activeRules.flatMap(({ plan }) => plan.styles[target?.id ?? ""] ?? []))].join("\n");
  const appliedCss = String((await chrome.storage.session.get(getStylesKey(tabId)))[getStylesKey(tabId)] ?? "");
  if (css === appliedCss) return;
  await chrome.storage.session.set({ [getStylesKey(tabId)]: css });
  // Not awaited, because these calls resolve only after the page has loaded.
  if (appliedCss) chrome.scripting.removeCSS({ target: { tabId }, css: appliedCss }).catch(() => {});
  if (css) chrome.scripting.insertCSS({ target: { tabId }, css }).catch(() => clearAppliedStyles(tabId));
}
