// Detects the tabs in use: the focused tab while the user is active, and tabs with visible playback.

import { executeInPage } from "./page-script.js";

const IDLE_THRESHOLD_SECONDS = 60;

/**
 * An `audible` tab counts as in use while the system is idle, because video playback needs no input.
 * @param {BrowserTab & {hasFocus?: boolean}} tab
 */
export async function isTabInUse({ id, active, audible = false, hasFocus = false }) {
  const idleState = (await chrome.idle?.queryState(IDLE_THRESHOLD_SECONDS)) ?? "active";
  if (idleState === "locked" || (idleState === "idle" && !audible)) return false;
  if (hasFocus || (active && audible)) return true;
  return (await executeInPage(id, isPictureInPictureActive)) ?? audible;
}

/** Runs in the page. Firefox has no picture-in-picture API, so there any unmuted playing video counts. */
function isPictureInPictureActive() {
  if (Reflect.get(window, "documentPictureInPicture")?.window) return true;
  return [...document.querySelectorAll("video")].some(
    (video) =>
      !video.paused && (document.pictureInPictureEnabled ? video === document.pictureInPictureElement : !video.muted),
  );
}
