// The popup's form that adds the foreground tab's site to a rule. Its API call can only make the plan stricter.

import { getCurrentRules, isServerAddress, resolveTarget } from "../shared/schedule.js";
import { postJson } from "../shared/server.js";
import { decodeTranslationHost, getPathSegments, parseWebAddress } from "../shared/url-matching.js";
import { createElement, getElement, refreshGuardState, showError, updateElement } from "./page.js";

/** The maximum number of path segments offered. Deeper paths usually identify single pages. */
const MAX_PATH_DEPTH = 2;

/**
 * @param {GuardState} guardState
 * @param {string} address
 * @param {(guardState: GuardState | undefined) => Promise<void>} renderPage
 */
export function renderAddSiteForm(guardState, address, renderPage) {
  const url = parseWebAddress(address);
  const rules = getCurrentRules(guardState).filter(({ plan }) => !plan.trial);
  const isSite = url && /\.[a-z]/.test(url.hostname) && !isServerAddress(guardState, address);
  updateElement("add", Boolean(isSite) && rules.length > 0);
  const choiceContainer = getElement("add-choices");
  // Preserve the user's selection when the popup re-renders.
  if (!url || choiceContainer.hasChildNodes()) return;

  const host = decodeTranslationHost(url.hostname).replace(/^www\./, "");
  const path = getPathSegments(url).slice(0, MAX_PATH_DEPTH);
  for (let depth = 0; depth <= path.length; depth++) {
    const pathPrefix = path.slice(0, depth);
    const value = [host, ...pathPrefix.map(encodeURIComponent)].join("/");
    // With several options there is no default, because adding the whole site cannot be undone on the same Day.
    const radioButton = createElement("input", {
      type: "radio",
      name: "site",
      value,
      required: true,
      checked: path.length === 0,
    });
    const labelText = depth === 0 ? `All of ${host}` : `Only ${[host, ...pathPrefix].join("/")}`;
    choiceContainer.append(createElement("label", { className: "choice" }, radioButton, labelText));
  }
  const ruleSelect = /** @type {HTMLSelectElement} */ (getElement("add-rule"));
  ruleSelect.replaceChildren(...rules.map(({ plan }) => createElement("option", { value: plan.rule }, plan.title)));
  if (rules.length > 1) ruleSelect.prepend(createElement("option", { value: "", selected: true }, "Choose a rule"));

  const form = /** @type {HTMLFormElement} */ (getElement("add-form"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const requestBody = { rule: ruleSelect.value, site: new FormData(form).get("site") };
    updateElement("fault", false);
    if (!(await postJson(guardState.pairing, "/api/rules/sites", requestBody).catch(showError))) return;
    const updatedState = await refreshGuardState();
    const target = updatedState && resolveTarget(updatedState, `https://${requestBody.site}`);
    const isEffectiveToday =
      target && getCurrentRules(updatedState, target).some(({ plan }) => plan.rule === requestBody.rule);
    updateElement(
      "added",
      isEffectiveToday
        ? `Added ${requestBody.site}. It holds from now.`
        : `Added ${requestBody.site}. It holds from tomorrow.`,
    );
    getElement("add").removeAttribute("open");
    await renderPage(updatedState);
  };
}
