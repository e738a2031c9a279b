// Converts user input to server events, and synchronizes control values with the server's state.

import { cancelEvent, enqueueEvent, getFormId, sendEvent, tab } from "./tab.js";
import { getTopLayer, openDialogs, root } from "./view.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** Maps each control to the ID of the form in which it was last used. */
export const formIdByControl = /** @type {WeakMap<Element, string>} */ (new WeakMap());
/** The field with an active IME composition. */
let composingField = /** @type {EventTarget | null} */ (null);
let lastClickedButton = /** @type {Element | null} */ (null);

/** @param {Element} control @returns {string} */
export function getEventToken(control) {
  return control.closest("[data-on]")?.getAttribute("data-on") ?? "";
}

/** @returns {NodeListOf<Control>} */
function getControls() {
  return root.querySelectorAll("input, textarea, select");
}

/**
 * Resets each control to its server-rendered value. Skips controls with a queued event, so that a stale update cannot
 * overwrite input.
 */
export function syncControls() {
  for (const control of getControls()) {
    if (control === composingField || tab.queue.some((event) => event.token === getEventToken(control))) continue;
    if (control instanceof HTMLInputElement && /checkbox|radio/.test(control.type)) {
      control.checked = control.defaultChecked;
      continue;
    }
    // A focused date field holds invalid intermediate values. The server renders a password's `value` only if it is
    // empty.
    if (/date|time/.test(control.type) && control === document.activeElement) continue;
    if (control.type === "password" && !control.hasAttribute("value")) continue;
    const value = control instanceof HTMLSelectElement ? (control.dataset.value ?? "") : control.defaultValue;
    if (control.value !== value) control.value = value;
  }
}

/** @param {Event} event */
function sendControlValue({ target }) {
  const control = /** @type {Control} */ (target);
  if (!root.contains(control) || !getEventToken(control) || control === composingField) return;
  // While disconnected, the form cannot re-render for a new selection, so later input would go to the wrong form.
  if (tab.failureCount > 0 && control.matches("select, [type=radio]")) return syncControls();
  formIdByControl.set(control, getFormId());
  const isCheckbox = control instanceof HTMLInputElement && control.type === "checkbox";
  enqueueEvent(getEventToken(control), isCheckbox ? String(control.checked) : control.value, !isCheckbox);
  // Defer the request until the browser has painted the slider's thumb, or it delays that frame and the response's.
  if (control.type === "range") requestAnimationFrame(() => setTimeout(tab.flushQueue));
  else tab.flushQueue();
}

/** @param {Element} button @returns {boolean} */
function hasTextLabel(button) {
  return /[\p{L}\p{N}]/u.test(button.textContent ?? "");
}

/** @param {Element} button */
function activateButton(button) {
  const token = getEventToken(button);
  formIdByControl.set(button, getFormId());
  // While disconnected, users repeat a click that has no visible effect. Keep one event for `token`, last in the queue.
  if (tab.failureCount > 0 && hasTextLabel(button)) {
    if (tab.queue.at(-1)?.token === token) return;
    tab.queue.filter((event) => event.token === token).forEach(cancelEvent);
  }
  sendEvent(token);
}

function dismissTopLayer() {
  const cancelButton = getTopLayer().querySelector(".alert [data-cancel]");
  sendEvent(cancelButton ? getEventToken(cancelButton) : (getTopLayer().dataset.dismiss ?? ""));
}

root.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const button = target.closest("button");
  const previousButton = lastClickedButton;
  lastClickedButton = button;
  // Ignore the second click of a double click: it would repeat the action or hit newly rendered content. Icon-only
  // buttons, such as steppers, accept repeated clicks.
  if (button && (event.detail < 2 || (button === previousButton && !hasTextLabel(button)))) activateButton(button);
  if (target.matches(".sheet") && event.detail < 2) {
    const bounds = target.getBoundingClientRect();
    if (event.y < bounds.top || event.y > bounds.bottom || event.x < bounds.left || event.x > bounds.right)
      dismissTopLayer();
  }
});

root.addEventListener("input", sendControlValue);
root.addEventListener("focusout", () => setTimeout(syncControls));
root.addEventListener("compositionstart", ({ target }) => {
  composingField = target;
});
root.addEventListener("compositionend", (event) => {
  composingField = null;
  sendControlValue(event);
});

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.isComposing) return;
  if (event.key === "Enter" && event.repeat && !target.matches("textarea")) event.preventDefault();
  else if (event.key === "Enter" && target.dataset.submit) sendEvent(target.dataset.submit);
  else if (event.key === "Escape" && getTopLayer().dataset.dismiss) {
    event.preventDefault();
    if (!event.repeat) dismissTopLayer();
  }
});

// Android's back gesture fires `cancel` on a dialog. The server owns dialog state, so `close` reopens the dialog.
root.addEventListener(
  "cancel",
  (event) => {
    event.preventDefault();
    dismissTopLayer();
  },
  true,
);
root.addEventListener("close", openDialogs, true);
