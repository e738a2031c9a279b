// Request rules cannot evaluate translation proxy URLs or percent-encoded paths, so they redirect those to the pause
// page. That page evaluates the URL, and adds a session rule if it is allowed.

import { findHostCandidates } from "./url-matching.js";

const ALLOW_RULE_PRIORITY = 10_000_000;

/**
 * Allows `url` until the request rules change or the next call with the same `tabId`. The rule is not persisted.
 * @param {number} tabId
 * @param {URL} url
 * @param {Target[]} targets
 */
export async function addAllowRule(tabId, url, targets) {
  const isUncoveredHost = findHostCandidates(targets, url.hostname).length === 0;
  const condition = { urlFilter: isUncoveredHost ? `|${url.origin}/` : `|${url.href}|` };
  await chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [tabId],
    addRules: [
      {
        id: tabId,
        priority: ALLOW_RULE_PRIORITY,
        action: { type: "allow" },
        condition: { ...condition, resourceTypes: ["main_frame"] },
      },
    ],
  });
}

export async function clearAllowRules() {
  const removeRuleIds = (await chrome.declarativeNetRequest.getSessionRules()).map(({ id }) => id);
  await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules: [] });
}
