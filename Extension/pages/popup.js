// The popup: displays today's remaining limits for the foreground tab, and the quiet time and add-site controls.

import { getUsageTotals } from "../shared/gate.js";
import { getActiveQuietPeriods, getCurrentRules, MINUTE_MS, resolveTarget } from "../shared/schedule.js";
import { describeStatus, formatTargetName } from "../shared/status-text.js";
import { readGuardState, readStorage } from "../shared/storage.js";
import { getForegroundTab, PAUSE_PAGE_URL } from "../shared/tabs.js";
import { parseWebAddress } from "../shared/url-matching.js";
import { renderAddSiteForm } from "./add-site.js";
import { renderWarnings } from "./missing-permissions.js";
import { createElement, formatConnectionMessage, getElement, refreshGuardState, updateElement } from "./page.js";
import { renderQuietControls } from "./quiet.js";

/** The foreground tab's URL, or the blocked URL if that tab displays the pause page. */
const address = (await getForegroundTab())?.address.replace(`${PAUSE_PAGE_URL}#`, "") ?? "";

/** @param {GuardState | undefined} guardState */
async function renderPage(guardState) {
  updateElement("unpaired", !guardState);
  updateElement("paired", Boolean(guardState));
  if (!guardState) {
    const storedState = await readStorage();
    const pairingPrompt = "Pair this browser with Off, and it will hold your plan.";
    return updateElement(
      "unpaired-note",
      (storedState.pairing && formatConnectionMessage(storedState)) || pairingPrompt,
    );
  }
  const target = resolveTarget(guardState, address);
  const targetRules = target ? getCurrentRules(guardState, target) : [];
  const { headline, detail } = describeStatus(guardState, target);
  updateElement(
    "site",
    target && targetRules.length > 0
      ? formatTargetName(guardState, target, address)
      : parseWebAddress(address)?.hostname,
  );
  updateElement("headline", headline);
  updateElement("detail", getCurrentRules(guardState).length > 0 ? detail : "You have no plan yet. Make one in Off.");
  // If no rule covers the tab, list all rules that have a daily limit.
  const rules =
    targetRules.length > 0
      ? targetRules
      : getCurrentRules(guardState).filter(({ plan }) => plan.dailyMinutes || plan.dailyOpens);
  getElement("limits").replaceChildren(...rules.map((rule) => createRuleItem(guardState, rule)));
  updateElement("limits", rules.length > 0);
  renderQuietControls(guardState, renderPage);
  renderAddSiteForm(guardState, address, renderPage);
  getElement("open-off").setAttribute("href", guardState.pairing.address);
  await renderWarnings(guardState, async () => renderPage(await readGuardState()));
}

/**
 * @param {GuardState} guardState
 * @param {{plan: RuleVersion, state: Period["state"]}} rule
 */
function createRuleItem(guardState, { plan, state }) {
  const totals = getUsageTotals(guardState, plan);
  const isBudgetExhausted = totals.milliseconds >= (plan.dailyMinutes ?? Infinity) * MINUTE_MS;
  const isQuiet = getActiveQuietPeriods(guardState).length > 0;
  const openLabel = isBudgetExhausted ? "Used up" : plan.pauseFirst ? "A pause first" : "Open now";
  const statusLabel = isQuiet ? "Quiet time" : { open: openLabel, closed: "Closed now", rest: "Rests today" }[state];
  const titleElement = createElement("strong", {}, plan.title || "Your plan");
  return createElement(
    "li",
    {},
    createElement(
      "p",
      { className: "spread" },
      titleElement,
      createElement("span", { className: "quiet" }, statusLabel),
    ),
    ...createLimitMeter("Minutes", Math.floor(totals.milliseconds / MINUTE_MS), plan.dailyMinutes),
    ...createLimitMeter("Opens", totals.opens, plan.dailyOpens),
  );
}

/**
 * @param {string} label
 * @param {number} usedCount
 * @param {number | undefined} limit
 */
function createLimitMeter(label, usedCount, limit) {
  if (!limit) return [];
  const caption = createElement(
    "span",
    { className: "spread quiet" },
    label,
    createElement("span", {}, `${usedCount} of ${limit}`),
  );
  return [
    createElement(
      "label",
      { className: "figure" },
      caption,
      createElement("progress", { max: limit, value: usedCount }),
    ),
  ];
}

for (const id of ["pair", "options"]) getElement(id).onclick = () => chrome.runtime.openOptionsPage();
await renderPage(await readGuardState());
await renderPage(await refreshGuardState());
