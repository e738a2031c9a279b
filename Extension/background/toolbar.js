// Displays the remaining time on the toolbar button.

import { describeStatus } from "../shared/status-text.js";

const NORMAL_COLOR = "#1f5c45";
const WARNING_COLOR = "#9a4f12";

/**
 * @param {GuardState | undefined} guardState
 * @param {Target | undefined} target The target of the foreground tab.
 */
export async function updateToolbar(guardState, target) {
  if (!guardState) return setBadge("!", WARNING_COLOR, "Not paired yet");
  const { headline, minutesLeft = Infinity } = describeStatus(guardState, target);
  if (guardState.link === "refused" && minutesLeft >= 100)
    return setBadge("!", WARNING_COLOR, guardState.refusal ?? "");
  if (minutesLeft < 100) return setBadge(`${minutesLeft}m`, minutesLeft > 1 ? NORMAL_COLOR : WARNING_COLOR, headline);
  if (guardState.link === "revoked") return setBadge("!", WARNING_COLOR, "No longer paired");
  return setBadge(minutesLeft < 24 * 60 ? `${Math.floor(minutesLeft / 60)}h` : "", NORMAL_COLOR, headline);
}

/**
 * @param {string} text
 * @param {string} color
 * @param {string} title
 */
async function setBadge(text, color, title) {
  await Promise.all([
    chrome.action.setBadgeText({ text }),
    chrome.action.setBadgeBackgroundColor({ color }),
    chrome.action.setTitle({ title: `Off: ${title}` }),
  ]);
}
