// Adds two input methods to sliders in all browsers: a click on the track, and digit keys.

import { root } from "./view.js";

const THUMB_WIDTH_PX = 24;
let valueAtPointerDown = "";

/** @param {Event} event @returns {HTMLInputElement | null} */
function getTargetSlider({ target }) {
  return target instanceof HTMLInputElement && target.type === "range" ? target : null;
}

/** @param {HTMLInputElement} slider @param {number} value */
function setSliderValue(slider, value) {
  slider.valueAsNumber = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

root.addEventListener("pointerdown", (event) => {
  valueAtPointerDown = getTargetSlider(event)?.value ?? "";
});

// iOS Safari ignores clicks on a slider's track.
root.addEventListener("click", (event) => {
  const slider = getTargetSlider(event);
  if (!slider || event.detail === 0 || slider.value !== valueAtPointerDown) return;
  const { left, width } = slider.getBoundingClientRect();
  const unitsPerPixel = (Number(slider.max) - Number(slider.min)) / (width - THUMB_WIDTH_PX);
  const value = Number(slider.min) + (event.x - left - THUMB_WIDTH_PX / 2) * unitsPerPixel;
  if (Math.abs(value - slider.valueAsNumber) > (THUMB_WIDTH_PX / 2) * unitsPerPixel) setSliderValue(slider, value);
});

// The key 0 sets the value 10.
root.addEventListener("keydown", (event) => {
  const slider = getTargetSlider(event);
  if (!slider || slider.max !== "10" || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key)) setSliderValue(slider, Number(event.key) || 10);
  else if (/^(Backspace|Delete)$/.test(event.key)) setSliderValue(slider, Number(slider.min));
});
