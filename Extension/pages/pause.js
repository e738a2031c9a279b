// The pause page's entry point. The blocked URL is in the fragment. To minimize the time to first paint, this module
// has no static imports, and gets its text from the background script, either inlined or by message.

/** After this timeout, the page computes its text from the storage. */
const TEXT_REQUEST_TIMEOUT_MS = 300;

const address = location.href.slice(location.href.indexOf("#") + 1);
const getElement = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {PauseText} pauseText */
function renderText(pauseText) {
  for (const [id, text] of Object.entries(pauseText)) {
    getElement(id).hidden = !text;
    if (getElement(id).textContent !== text) getElement(id).textContent = text;
  }
  getElement("reason-block").hidden = !pauseText.reason;
  if (!getElement("pause").hidden || !getElement("done").hidden) return;
  getElement("pause").hidden = false;
  getElement("walk-away").focus();
}

/** @returns {Promise<PauseText | undefined>} */
const requestPauseText = () =>
  new Promise((resolve) => {
    chrome.runtime.sendMessage({ pauseAt: address }).then(resolve, () => resolve(undefined));
    setTimeout(resolve, TEXT_REQUEST_TIMEOUT_MS);
  });

/** Resolves after the next paint, or after 200 ms in a hidden tab, which gets no animation frames. */
const waitForPaint = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, 200);
  });

async function main() {
  if (window.top !== window) return getElement("done").removeAttribute("hidden");
  const walkAwayPromise = new Promise((resolve) => {
    getElement("walk-away").onclick = () => {
      history.replaceState(null, "", location.pathname);
      getElement("pause").hidden = true;
      getElement("done").hidden = false;
      getElement("done-heading").focus();
      resolve(undefined);
    };
  });
  const pauseText = getElement("pause").hidden && (await requestPauseText());
  if (pauseText) renderText(pauseText);
  if (!getElement("pause").hidden) {
    getElement("walk-away").focus();
    await waitForPaint();
  }
  document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: "../icons/32.png" }));
  const { initializePause } = await import("./pause-record.js");
  await initializePause(address, renderText, walkAwayPromise);
}

addEventListener("hashchange", () => location.reload());
main();
