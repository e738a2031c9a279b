// Renders a page: patches the DOM, opens dialogs, manages focus and displays client-side notices.

import { deferParts, showAllParts, showVisibleParts } from "./deferred-rendering.js";
import { morphChildren } from "./morph.js";

export const root = /** @type {HTMLElement} */ (document.getElementById("root"));
const liveRegion = Object.assign(document.createElement("div"), { className: "unseen", ariaLive: "polite" });
const noticeElement = Object.assign(document.createElement("div"), {
  className: "notice",
  popover: "manual",
  role: "status",
});
document.body.append(noticeElement);

/** Focus and scroll positions, which are restored when a screen is displayed again. */
const focusedIdByScreenId = /** @type {Map<string, string>} */ (new Map());
const scrollTopByViewId = /** @type {Map<string, number>} */ (new Map());
const knownScrollViews = new WeakSet(root.querySelectorAll(".scroll"));
let noticeTimer = 0;

/** @returns {HTMLElement} The topmost window or dialog. */
export function getTopLayer() {
  return /** @type {HTMLElement} */ (root.lastElementChild ?? root);
}

/** @returns {Element} */
function getTopScreen() {
  return [...getTopLayer().querySelectorAll(".screen")].at(-1) ?? getTopLayer();
}

/**
 * @param {string} html
 * @param {boolean} isUserInitiated Whether the update is the result of a user event.
 */
export function renderPage(html, isUserInitiated) {
  const previousScreen = getTopScreen();
  const previousHeading = previousScreen.querySelector("h1")?.textContent;
  const focusedElement = document.activeElement;
  /** @type {Element[]} */
  const focusAncestors = [];
  for (let parent = focusedElement?.parentElement; parent && parent !== root; parent = parent.parentElement) {
    focusAncestors.push(parent);
  }
  if (focusedElement?.id) focusedIdByScreenId.set(previousScreen.id, focusedElement.id);

  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(root, template.content, liveRegion);
  const hasOpenedDialog = initializeScrollViews();

  const currentScreen = getTopScreen();
  const isFocusUnchanged =
    focusedElement !== document.body &&
    focusedElement === document.activeElement &&
    !focusedElement?.matches(":disabled");
  const newHeading = currentScreen.querySelector("h1")?.textContent;
  if (isFocusUnchanged && !hasOpenedDialog) {
    if (newHeading && newHeading !== previousHeading && isUserInitiated) announceText(newHeading);
    return;
  }
  if (focusedElement === document.body && currentScreen.id === previousScreen.id) return;
  const lastFocusedElement = document.getElementById(focusedIdByScreenId.get(currentScreen.id) ?? "");
  if (lastFocusedElement && getTopLayer().contains(lastFocusedElement) && !lastFocusedElement.matches(":disabled"))
    focusElement(lastFocusedElement);
  else if (currentScreen.id !== previousScreen.id || newHeading !== previousHeading) focusTopScreen();
  else focusElement(focusAncestors.find((element) => element.isConnected) ?? currentScreen);
}

/**
 * Makes sheets and alerts modal. A full-screen cover has no content behind it, and opens faster as a non-modal dialog.
 * @returns {boolean} Whether any dialog was opened.
 */
export function openDialogs() {
  const nonModalDialogs = [...root.querySelectorAll("dialog")].filter((dialog) => !dialog.matches(":modal, .cover"));
  for (const dialog of nonModalDialogs) {
    dialog.removeAttribute("open");
    // Without `autofocus`, the first control is focused briefly before the heading.
    const heading = dialog.querySelector("h1");
    if (heading) Object.assign(heading, { tabIndex: -1, autofocus: true });
    dialog.showModal();
  }
  // Content outside the top dialog is inert, and screen readers ignore an inert live region.
  if (liveRegion.parentNode !== getTopLayer()) getTopLayer().append(liveRegion);
  return nonModalDialogs.length > 0;
}

/**
 * Restores the scroll position of each re-added scroll view, and defers below-the-fold content in new ones.
 * @returns {boolean} Whether any dialog was opened.
 */
function initializeScrollViews() {
  const addedViews = [...root.querySelectorAll(".scroll")].filter((view) => !knownScrollViews.has(view));
  // Sheets are excluded, because their height may depend on their content.
  const unscrolledViews = addedViews.filter((view) => !scrollTopByViewId.get(view.id) && !view.closest(".sheet"));
  unscrolledViews.forEach(deferParts);
  const hasOpenedDialog = openDialogs();
  for (const view of addedViews) {
    knownScrollViews.add(view);
    if (unscrolledViews.includes(view)) showVisibleParts(view);
    else view.scrollTop = scrollTopByViewId.get(view.id) ?? 0;
  }
  return hasOpenedDialog;
}

export function focusTopScreen() {
  const screen = getTopScreen();
  focusElement(screen.querySelector("[data-cancel]:is(.alert *)") ?? screen.querySelector("h1, h2") ?? screen);
}

/** @param {Element} element */
function focusElement(element) {
  if (!(element instanceof HTMLElement)) return;
  if (element.closest("[data-deferred]")) showAllParts(root);
  if (element.tabIndex < 0 && !(element instanceof HTMLDialogElement)) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** @param {string} text */
export function announceText(text) {
  liveRegion.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  const announcement = liveRegion.firstChild;
  setTimeout(() => announcement?.remove(), 3000);
}

/**
 * @param {string} text An empty string hides the notice.
 * @param {number} [durationSeconds]
 */
export function showNotice(text, durationSeconds) {
  clearTimeout(noticeTimer);
  if (durationSeconds) noticeTimer = setTimeout(() => showNotice(""), durationSeconds * 1000);
  if (noticeElement.textContent === text) return;
  noticeElement.textContent = text;
  // Reopening the popover moves it above dialogs that were opened later.
  noticeElement.togglePopover(false);
  noticeElement.togglePopover(text !== "");
}

document.addEventListener(
  "scroll",
  ({ target }) => target instanceof Element && target.id && scrollTopByViewId.set(target.id, target.scrollTop),
  { capture: true, passive: true },
);
