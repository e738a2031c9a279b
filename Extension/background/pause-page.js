// Serves the pause page with inlined text and CSS, so that its first paint needs no other request or script. This
// requires a service worker, so in Firefox the page requests its text by message.

import { PAUSE_PAGE_URL } from "../shared/tabs.js";
import { getPauseText } from "./pause-text-cache.js";

/** @type {Promise<{html: string, headers: Headers}> | undefined} */
let templatePromise;

/** @param {FetchEvent} event */
export function servePausePage(event) {
  const { url, destination } = event.request;
  if (destination !== "document" || !url.startsWith(`${PAUSE_PAGE_URL}#`)) return;
  event.respondWith(renderPausePage(url.slice(PAUSE_PAGE_URL.length + 1)).catch(() => fetch(PAUSE_PAGE_URL)));
}

/** @param {string} address */
async function renderPausePage(address) {
  templatePromise ??= loadTemplate();
  const [{ html, headers }, pauseText] = await Promise.all([templatePromise, getPauseText(address)]);
  return new Response(pauseText ? fillTemplate(html, pauseText) : html, { headers });
}

async function loadTemplate() {
  const [pageResponse, styleResponse] = await Promise.all([
    fetch(PAUSE_PAGE_URL),
    fetch(new URL("style.css", PAUSE_PAGE_URL)),
  ]);
  const styleTag = `<style>${await styleResponse.text()}</style>`;
  const html = (await pageResponse.text()).replace(/<link rel="stylesheet"[^>]*>/, () => styleTag);
  return { html, headers: pageResponse.headers };
}

/**
 * Inserts `pauseText` into `html`, and removes `hidden` from the filled elements and their containers.
 * @param {string} html
 * @param {PauseText} pauseText
 */
function fillTemplate(html, pauseText) {
  /** @type {Record<string, string | undefined>} */
  const textById = { ...pauseText };
  const containerIds = ["pause", pauseText.reason && "reason-block"];
  return html.replace(/( id="([\w-]+)"[^>]*?)(?: hidden)?>/g, (tag, tagPrefix, id) =>
    textById[id] || containerIds.includes(id) ? `${tagPrefix}>${escapeHtml(textById[id] ?? "")}` : tag,
  );
}

/** @param {string} text */
const escapeHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
