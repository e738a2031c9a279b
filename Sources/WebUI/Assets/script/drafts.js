// Preserves form input and unsent events across a reload. Both are stored as steps that identify a control by its
// label, and are replayed in order. Secrets are never stored.

import { formIdByControl, getEventToken } from "./controls.js";
import { appName, getFormId, sendEvent, tab } from "./tab.js";
import { getTopLayer, showNotice } from "./view.js";

/**
 * @typedef {object} DraftStep
 * @property {string} name
 * @property {string} [value] The value to enter. A step without `value` is a click.
 * @property {boolean} [wasPressed] The click is skipped if the button's pressed state differs from this value.
 * @property {boolean} [isUnsent] The event was never acknowledged. It may submit the form, so it is replayed
 *   immediately or discarded.
 */
/** @typedef {{tab: string, era?: string, drafts?: string, form: string, savedAt: number, steps: DraftStep[]}} Draft */

const DRAFT_TTL_MS = 60 * 60 * 1000;
const TEXT_FIELD_SELECTOR = ":is(input[type=text], textarea):not([data-private])";
// `sessionStorage` holds the draft only during the reload. Afterwards it exists only in `pendingDraft`.
let pendingDraft = /** @type {Draft | null} */ (JSON.parse(sessionStorage.getItem("draft") ?? "null"));
sessionStorage.removeItem("draft");

/**
 * @returns {Map<string, Element>} Controls by tag name and label. A duplicate name gets one trailing newline per
 *   earlier occurrence.
 */
function indexControlsByName() {
  const controls = /** @type {Map<string, Element>} */ (new Map());
  for (const control of getTopLayer().querySelectorAll("button, textarea, input")) {
    if (control.matches("[type=password], [data-private], [type=radio]")) continue;
    let name = `${control.tagName} ${control.ariaLabel ?? (control.closest("label") ?? control).textContent}`;
    while (controls.has(name)) name += "\n";
    controls.set(name, control);
  }
  return controls;
}

/** @returns {DraftStep[]} The selections and the text input of the current form. */
function collectInputSteps() {
  const usedControls = [...indexControlsByName()].filter(([, control]) => formIdByControl.get(control) === getFormId());
  // Outside a dialog, a selection may be a setting that is already saved and must not be replayed.
  const selectedButtons = usedControls.filter(([, control]) => control.matches("dialog button[aria-pressed]"));
  const editedFields = usedControls.filter(([, control]) => control.matches(TEXT_FIELD_SELECTOR));
  return [
    ...selectedButtons.map(([name]) => ({ name, wasPressed: false })),
    ...editedFields.map(([name, field]) => ({ name, value: /** @type {HTMLInputElement} */ (field).value })),
  ];
}

/** @returns {DraftStep[]} The unacknowledged events. A step with an empty `name` is never replayed. */
function collectUnsentSteps() {
  const controls = indexControlsByName();
  return tab.queue.flatMap(({ token, value }) => {
    const sourceControl = getTopLayer().querySelector(`[data-on="${token}"], [data-submit="${token}"]`);
    if (!sourceControl || (sourceControl.matches(TEXT_FIELD_SELECTOR) && getEventToken(sourceControl) === token))
      return [];
    const [label = ""] = [...controls].find(([, control]) => getEventToken(control) === token) ?? [];
    // A duplicate label is ambiguous, because the controls may be reordered after the reload.
    const name = label.endsWith("\n") || controls.has(`${label}\n`) ? "" : label;
    // Omit `value`, which may be a secret.
    if (!name) return [{ name, isUnsent: true }];
    const action = sourceControl.matches("button") ? { wasPressed: Boolean(sourceControl.ariaPressed) } : { value };
    return [{ name, isUnsent: true, ...action }];
  });
}

/**
 * @param {boolean} [isServerReachable] If true, queued events may still be delivered, and are excluded to avoid
 *   duplicates.
 * @returns {Draft | null} The unsaved state of the page, or null if there is none.
 */
export function collectDraft(isServerReachable = false) {
  const { era: dataGeneration, drafts } = tab.current;
  const steps = [...collectInputSteps(), ...(isServerReachable ? [] : collectUnsentSteps())];
  if (pendingDraft && (steps.length === 0 || pendingDraft.form === getFormId())) {
    return { ...pendingDraft, tab: tab.id, drafts, steps: [...steps, ...pendingDraft.steps] };
  }
  return steps.length > 0 || drafts
    ? { tab: tab.id, era: dataGeneration, drafts, form: getFormId(), savedAt: 0, steps }
    : null;
}

/** @param {Draft | null} draft Stored for the next page load. */
export function saveDraft(draft) {
  if (draft) sessionStorage.setItem("draft", JSON.stringify({ ...draft, savedAt: Date.now() }));
}

/** Validates the stored draft and notifies the user of it. Call once, on page load. */
export function loadDraft() {
  discardStaleDraft();
  if (!pendingDraft) return;
  const isNewServer = pendingDraft.tab.split(".")[0] !== tab.id.split(".")[0];
  if (pendingDraft.drafts && isNewServer) sendEvent("drafts", pendingDraft.drafts);
  const reconnectMessage = isNewServer ? `${appName} has reconnected. ` : "";
  if (pendingDraft.steps.length === 0) pendingDraft = null;
  else if (pendingDraft.form === getFormId()) showNotice(reconnectMessage.trim(), 8);
  else if (pendingDraft.steps.some((step) => step.isUnsent)) discardUnsentSteps(pendingDraft);
  else showNotice(`${reconnectMessage}What you entered is kept for when its form is open.`, 8);
}

/** Replays one step per server update, because each step may render more controls. */
export function restoreDraft() {
  discardStaleDraft();
  while (pendingDraft && tab.queue.length === 0) {
    const [step] = pendingDraft.steps;
    if (!step) pendingDraft = null;
    else if (pendingDraft.form === getFormId()) replayStep(step, pendingDraft);
    else return discardUnsentSteps(pendingDraft);
  }
}

/** @param {DraftStep} step @param {Draft} draft */
function replayStep({ name, value, wasPressed }, draft) {
  const control = indexControlsByName().get(name);
  const isAvailable = control && !control.matches(":disabled");
  // Discard the unsent steps, so that an incomplete form is not submitted.
  if (!isAvailable && draft.steps[0].isUnsent) return discardUnsentSteps(draft);
  draft.steps.shift();
  if (!isAvailable) return discardUnsentSteps(draft);
  formIdByControl.set(control, getFormId());
  if (value !== undefined) sendEvent(getEventToken(control), value);
  else if (Boolean(control.ariaPressed) === wasPressed) sendEvent(getEventToken(control));
}

/** @param {Draft} draft */
function discardUnsentSteps(draft) {
  if (!draft.steps.some((step) => step.isUnsent)) return;
  draft.steps = draft.steps.filter((step) => !step.isUnsent);
  showNotice(`${appName} has reconnected, but your last tap did not arrive. What you typed is kept in its form.`, 15);
}

function discardStaleDraft() {
  if (pendingDraft && (pendingDraft.era !== tab.current.era || Date.now() - pendingDraft.savedAt > DRAFT_TTL_MS))
    pendingDraft = null;
}
