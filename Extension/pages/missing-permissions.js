// Renders the warnings about missing permissions and the connection, in the popup and on the pairing page.

import { cancelDisconnect } from "../shared/disconnect.js";
import { findSitesWithoutPermission, getOriginPatterns } from "../shared/permissions.js";
import { getCoveredTargets } from "../shared/schedule.js";
import { formatTime } from "../shared/status-text.js";
import { formatConnectionMessage, getElement, updateElement } from "./page.js";

const MAX_DISPLAYED_SITE_COUNT = 3;

/**
 * @param {GuardState} guardState
 * @param {() => Promise<void>} renderPage Called after a pending disconnection is cancelled.
 */
export async function renderWarnings(guardState, renderPage) {
  const { leaving: pendingDisconnect, now } = guardState;
  updateElement("link-note", formatConnectionMessage(guardState));
  updateElement(
    "leaving-note",
    pendingDisconnect &&
      `This browser disconnects at ${formatTime(pendingDisconnect.at, now)}. A strict rule or a quiet time holds it until then.`,
  );
  updateElement("stay-connected", Boolean(pendingDisconnect));
  getElement("stay-connected").onclick = () => cancelDisconnect().then(renderPage);
  updateElement("private-note", !(await chrome.extension.isAllowedIncognitoAccess()));
  const sites = await findSitesWithoutPermission(getCoveredTargets(guardState));
  const siteNames = sites.slice(0, MAX_DISPLAYED_SITE_COUNT).map((site) => site.name);
  if (sites.length > MAX_DISPLAYED_SITE_COUNT) siteNames.push(`${sites.length - MAX_DISPLAYED_SITE_COUNT} more`);
  updateElement("access-note", sites.length > 0);
  updateElement("access-sites", new Intl.ListFormat("en-GB").format(siteNames));
  getElement("allow").onclick = async () => {
    if (await chrome.permissions.request({ origins: sites.flatMap(getOriginPatterns) }))
      await renderWarnings(guardState, renderPage);
  };
}
