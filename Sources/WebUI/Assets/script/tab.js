// The client's copy of the tab state, and the queue of outgoing events.

import { root } from "./view.js";

/** @typedef {{number: number, token: string, value: string}} PageEvent */
/** @typedef {{id: number, kind: string, text: string, limit?: number}} BrowserRequest */
/**
 * @typedef {object} PageUpdate
 * @property {number} revision
 * @property {number} applied The number of the last event that the server has applied.
 * @property {string} [html] Omitted if the client already has this revision.
 * @property {string} [css] The CSS rules for `html`.
 * @property {string} title
 * @property {number} depth
 * @property {string} [address]
 * @property {BrowserRequest[]} requests
 * @property {string} [era] Changes when the data is erased.
 * @property {string} [drafts] Serialized server-side drafts, which the client sends back after a server restart.
 */

export const appName = root.dataset.name ?? "";
export const tab = {
  id: root.dataset.tab ?? "",
  current: /** @type {PageUpdate} */ (JSON.parse(root.dataset.update ?? "{}")),
  /** Events that the server has not acknowledged. */
  queue: /** @type {PageEvent[]} */ ([]),
  lastPostedNumber: 0,
  /** The number of consecutive failed POST requests. */
  failureCount: 0,
  /** Posts `queue` to the server. Assigned by session.js. */
  flushQueue: () => {},
};
let lastEventNumber = 0;

/** @param {string} action @param {Record<string, string | number>} [query] @returns {string} */
export function buildEndpointUrl(action, query = {}) {
  return `/tab/${action}?${new URLSearchParams({ tab: tab.id, ...query })}`;
}

/** @param {string} token @param {string} [value] */
export function sendEvent(token, value = "") {
  if (!token) return;
  enqueueEvent(token, value, false);
  tab.flushQueue();
}

/** @param {string} token @param {string} value @param {boolean} canCoalesce */
export function enqueueEvent(token, value, canCoalesce) {
  const lastEvent = tab.queue.at(-1);
  // The server's JSON parser rejects lone surrogates.
  const wellFormedValue = value.replace(/\p{Surrogate}/gu, "\uFFFD");
  if (lastEvent?.token === token && lastEvent.number > tab.lastPostedNumber && canCoalesce)
    lastEvent.value = wellFormedValue;
  else tab.queue.push({ number: ++lastEventNumber, token, value: wellFormedValue });
}

/**
 * @param {PageEvent} event Becomes a no-op but keeps its `number`, because the server requires a contiguous sequence.
 */
export function cancelEvent(event) {
  Object.assign(event, { token: "", value: "" });
}

/** @returns {string} The URL if it has a query string, and otherwise the title, which is less specific. */
export function getFormId() {
  const { address, title } = tab.current;
  return address?.includes("?") ? address : title;
}
