// Maintains the views' style sheet. Class names are content hashes, so an existing rule never needs an update.

const styleElement = /** @type {HTMLStyleElement} */ (document.getElementById("rules"));
const styleSheet = /** @type {CSSStyleSheet} */ (styleElement.sheet);
const insertedRules = new Set(styleElement.textContent?.split("\n"));
/** Bounds the style sheet's size, because progress indicators generate one rule per value. */
const MAX_RULE_COUNT = 2000;

/** @param {string} css One CSS rule per line. */
export function addRules(css) {
  if (insertedRules.size > MAX_RULE_COUNT) {
    while (styleSheet.cssRules.length > 0) styleSheet.deleteRule(styleSheet.cssRules.length - 1);
    insertedRules.clear();
  }
  for (const rule of css.split("\n")) {
    if (!rule || insertedRules.has(rule)) continue;
    insertedRules.add(rule);
    styleSheet.insertRule(rule, styleSheet.cssRules.length);
  }
}
