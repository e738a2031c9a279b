// Helpers for the pause, popup and pairing pages. Text is assigned to `textContent`, never parsed as HTML.

import { ApiError } from "../shared/server.js";
import { readGuardState } from "../shared/storage.js";

/** @param {string} id */
export function getElement(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Displays the element `id`, or hides it if `content` is falsy.
 * @param {string} id
 * @param {string | boolean | undefined} content A string also replaces the element's text.
 */
export function updateElement(id, content) {
  const element = getElement(id);
  element.hidden = !content;
  if (typeof content === "string" && element.textContent !== content) element.textContent = content;
}

/** @param {unknown} error */
export function showError(error) {
  updateElement("fault", error instanceof ApiError ? error.message : "Off did not answer. Check that it is running.");
  return undefined;
}

/** Triggers a sync in the background script, and returns the resulting state. */
export async function refreshGuardState() {
  await chrome.runtime.sendMessage("refresh").catch(console.error);
  return readGuardState();
}

/**
 * Returns the message for the connection state, or an empty string if it is "online".
 * @param {Pick<StoredState, "link" | "refusal">} storedState
 */
export const formatConnectionMessage = ({ link: connectionState = "offline", refusal: errorMessage }) =>
  ({
    online: "",
    offline: "Off is not running. Your plan still holds, and your minutes are kept until it is back.",
    revoked: "Off no longer knows this browser. Your last plan holds until you pair again or disconnect.",
    refused: `${errorMessage} Your last plan holds meanwhile.`,
  })[connectionState];
