// The popup's quiet time controls. A quiet time applies locally at once, and is uploaded by the next successful sync.

import { getActiveQuietPeriods, getCurrentRules, getQuietEnd, MINUTE_MS } from "../shared/schedule.js";
import { postJson } from "../shared/server.js";
import { formatTime } from "../shared/status-text.js";
import { readStorage, removeValues, saveValues } from "../shared/storage.js";
import { createElement, getElement, refreshGuardState, showError, updateElement } from "./page.js";

const DURATION_MINUTES_BY_LABEL = { "30 min": 30, "1 hour": 60, "90 min": 90, "3 hours": 180 };
/** The time after its start during which a quiet time can be cancelled. */
const UNDO_WINDOW_MS = MINUTE_MS;

/**
 * @param {GuardState} guardState
 * @param {(guardState: GuardState | undefined) => Promise<void>} renderPage
 */
export function renderQuietControls(guardState, renderPage) {
  const { now } = guardState;
  const quietEnd = getQuietEnd(guardState);
  const isLocalOnly = guardState.quiet && guardState.quiet.end > now;
  updateElement("quiet", getCurrentRules(guardState).length > 0);
  updateElement("quiet-heading", quietEnd ? `Quiet until ${formatTime(quietEnd, now)}` : "Close everything for");
  updateElement(
    "quiet-note",
    isLocalOnly && "It holds in this browser. Your other devices get it once Off has heard of it.",
  );

  const buttons = Object.entries(DURATION_MINUTES_BY_LABEL).map(([label, minutes]) => {
    const onclick = () => startQuietTime(minutes).then(refreshGuardState).then(renderPage);
    const disabled = now + (minutes - 1) * MINUTE_MS <= (quietEnd ?? 0);
    return createElement("button", { type: "button", className: "soft", disabled, onclick }, label);
  });
  getElement("quiet-lengths").replaceChildren(...buttons);

  updateElement(
    "quiet-undo",
    Boolean(quietEnd) && getActiveQuietPeriods(guardState).every(({ start }) => now < start + UNDO_WINDOW_MS),
  );
  getElement("quiet-undo").onclick = () =>
    undoQuietTime(guardState).catch(showError).then(refreshGuardState).then(renderPage);
}

/** @param {number} minutes */
async function startQuietTime(minutes) {
  const { quiet: quietTime, now } = await readStorage();
  await saveValues({
    quiet: { start: quietTime && quietTime.end > now ? quietTime.start : now, end: now + minutes * MINUTE_MS },
  });
}

/** @param {GuardState} guardState */
async function undoQuietTime({ pairing }) {
  const { quiet: quietTime, now } = await readStorage();
  if (!quietTime) await postJson(pairing, "/api/quiet/end", {});
  else if (now < quietTime.start + UNDO_WINDOW_MS) await removeValues("quiet");
}
