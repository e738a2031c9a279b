// The pause page's bypass options: a pass, a confirmation, or the reason why neither is available.

import { createUsageInterval, evaluateAccess, isBlockingReason } from "../shared/gate.js";
import { postJson } from "../shared/server.js";
import { formatCount } from "../shared/status-text.js";
import { readServerTime, readStorage, saveValues } from "../shared/storage.js";
import { createElement, getElement, refreshGuardState, showError, updateElement } from "./page.js";

/**
 * @typedef {{id: string, passMinutes: number[], passesLeft?: number, canGoOn?: boolean, waitSeconds: number}}
 *   PauseRecord
 * @typedef {{message: string, waitSeconds?: number, formatCountdown?: (duration: string) => string, actions?:
 *   BypassAction[]}} BypassOptions
 * @typedef {{label: string, execute: () => Promise<unknown>}} BypassAction
 */

/** The delay before a pause can be confirmed while Off is unreachable. Equal to the server's. */
const OFFLINE_CONFIRMATION_DELAY_SECONDS = 5;

/** @type {number | undefined} */
let countdownTimer;

/**
 * @param {GuardState} guardState
 * @param {Target} target
 * @param {string} address
 * @param {PauseRecord | undefined} pause Undefined if Off has not recorded the pause.
 */
export async function renderBypassOptions(guardState, target, address, pause) {
  const { message, waitSeconds = 0, formatCountdown, actions = [] } = getBypassOptions(guardState, target, pause);
  const buttons = actions.map(({ label, execute }) => {
    const onclick = () =>
      execute()
        .then(refreshGuardState)
        .then(() => location.replace(address), showError);
    return createElement("button", { type: "button", className: "plain", disabled: true, onclick }, label);
  });
  getElement("ways-through").replaceChildren(...buttons);

  // The countdown is only informational. The server enforces the delay.
  const readyAt = (await readServerTime()) + waitSeconds * 1000;
  const updateCountdown = async () => {
    const remainingSeconds = Math.min(waitSeconds, Math.ceil((readyAt - (await readServerTime())) / 1000));
    updateElement(
      "way-note",
      remainingSeconds > 0 ? formatCountdown?.(formatCount(remainingSeconds, "second")) : message,
    );
    for (const button of buttons) button.disabled = remainingSeconds > 0;
    if (remainingSeconds > 0) countdownTimer = setTimeout(updateCountdown, 250);
  };
  clearTimeout(countdownTimer);
  await updateCountdown();
}

/**
 * @param {GuardState} guardState
 * @param {Target} target
 * @param {PauseRecord | undefined} pause
 * @returns {BypassOptions}
 */
function getBypassOptions(guardState, target, pause) {
  const { pairing } = guardState;
  const { reason, isStrict } = evaluateAccess(guardState, target);
  const label = `Go on to ${target.site.name}`;
  if (!isBlockingReason(reason)) return { message: "", actions: [{ label, execute: async () => {} }] };
  if (pause ? pause.canGoOn : reason === "pauseFirst") {
    const execute = () =>
      pause ? postJson(pairing, "/api/pauses/go-on", { pause: pause.id }) : confirmPauseLocally(guardState, target);
    const waitSeconds = pause?.waitSeconds ?? OFFLINE_CONFIRMATION_DELAY_SECONDS;
    return {
      message: "",
      waitSeconds,
      formatCountdown: (duration) => `You can go on in ${duration}.`,
      actions: [{ label, execute }],
    };
  }
  if (reason === "quietTime") return { message: "A quiet time has no passes." };
  if (isStrict) return { message: "You made this strict, so there is no pass." };
  if (!pause) return { message: "Only Off can grant a pass." };
  if (pause.passMinutes.length === 0) return { message: "There is no pass left today." };
  const passCountMessage = pause.passesLeft === undefined ? "" : `${formatRemainingPasses(pause.passesLeft)} `;
  return {
    message: `${passCountMessage}Open ${target.site.name} for`,
    waitSeconds: pause.waitSeconds,
    formatCountdown: (duration) => `${passCountMessage}You can take a pass in ${duration}.`,
    actions: pause.passMinutes.map((minutes) => ({
      label: formatCount(minutes, "minute"),
      execute: () => postJson(pairing, "/api/passes", { pause: pause.id, minutes }),
    })),
  };
}

/** @param {number} passCount */
const formatRemainingPasses = (passCount) =>
  passCount === 1 ? "This is your last pass today." : `You have ${passCount} passes left today.`;

/**
 * Stores the confirmation locally. Unlike a pass, it needs no approval from Off.
 * @param {GuardState} guardState
 * @param {Target} target
 */
async function confirmPauseLocally(guardState, target) {
  const { goOns: confirmations = [], now } = await readStorage();
  const recentConfirmations = confirmations.filter(({ end }) => now - end <= guardState.schedule.openGapMilliseconds);
  await saveValues({ goOns: [...recentConfirmations, createUsageInterval({ ...guardState, now }, target)] });
}
