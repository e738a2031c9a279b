// Renders links to the allowed sections of an app whose feed is blocked, such as search and messages.

import { isBlocked } from "../shared/gate.js";
import { resolveTarget } from "../shared/schedule.js";
import { createElement, getElement, updateElement } from "./page.js";

/**
 * @param {GuardState} guardState
 * @param {Target} target
 * @param {(address: string) => void} openAddress
 */
export function renderAllowedLinks(guardState, { waysIn: allowedLinks }, openAddress) {
  /** @param {string} address */
  const isAllowed = (address) => !isBlocked(guardState, resolveTarget(guardState, address));
  const searchUrl = allowedLinks?.search && isAllowed(allowedLinks.search) ? allowedLinks.search : undefined;
  const links = allowedLinks?.links.filter(({ address }) => isAllowed(address)) ?? [];
  updateElement("ways-in", Boolean(searchUrl) || links.length > 0);
  updateElement("search", Boolean(searchUrl));
  updateElement("links", links.length > 0);
  getElement("links").replaceChildren(
    ...links.map(({ title, address }) => {
      const anchor = createElement("a", { className: "button soft", href: address }, title);
      anchor.onclick = (event) => {
        event.preventDefault();
        openAddress(address);
      };
      return anchor;
    }),
  );
  if (!searchUrl) return;
  const searchField = /** @type {HTMLInputElement} */ (getElement("words"));
  searchField.placeholder = new URL(searchUrl).hostname.replace(/^www\./, "");
  searchField.setAttribute("aria-label", `Search ${searchField.placeholder}`);
  getElement("search").onsubmit = (event) => {
    event.preventDefault();
    openAddress(searchUrl + encodeURIComponent(searchField.value));
  };
}
