// Executes the server's requests for browser actions other than rendering.

import { scheduleExternalNavigation } from "./history.js";
import { buildEndpointUrl, sendEvent } from "./tab.js";
import { announceText, showNotice } from "./view.js";

/** @typedef {import("./tab.js").BrowserRequest} BrowserRequest */

/** @param {BrowserRequest} request */
export function performBrowserRequest(request) {
  if (request.kind === "announce") announceText(request.text);
  if (request.kind === "open") window.open(request.text, "_blank", "noopener,noreferrer");
  // The request only triggers a DNS lookup, and is expected to fail.
  if (request.kind === "lookUp") fetch(`https://${request.text}/`, { mode: "no-cors" }).catch(() => {});
  if (request.kind === "leave") scheduleExternalNavigation(request.text);
  if (request.kind === "choose") openFilePicker(request);
  if (request.kind === "download") {
    const href = buildEndpointUrl("download", { id: request.id });
    Object.assign(document.createElement("a"), { href, download: request.text }).click();
  }
}

/** @param {BrowserRequest} request */
function openFilePicker(request) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: request.text, hidden: true });
  // Safari fires no events on a detached file input.
  document.body.append(input);
  input.oncancel = input.onchange = () => {
    const file = input.files?.[0];
    input.remove();
    if (!file) sendEvent("file", `${request.id} cancelled`);
    else if (file.size > (request.limit ?? Infinity)) sendEvent("file", `${request.id} tooLarge`);
    else uploadFile(file, request.id);
  };
  if (navigator.userActivation?.isActive === false) {
    // Transient user activation has expired, so the file picker needs another click.
    showNotice("Tap anywhere to choose the file.");
    const openOnClick = (/** @type {Event} */ event) => {
      event.stopPropagation();
      showNotice("");
      input.click();
    };
    addEventListener("click", openOnClick, { capture: true, once: true });
  } else {
    input.click();
  }
}

/** @param {File} file @param {number} requestId */
function uploadFile(file, requestId) {
  // Unlike `fetch`, `XMLHttpRequest` reports upload progress.
  const xhr = new XMLHttpRequest();
  const startTime = Date.now();
  xhr.upload.onprogress = ({ loaded, total }) => {
    if (Date.now() - startTime > 400) showNotice(`Reading ${file.name}: ${Math.floor((100 * loaded) / total)}%`);
  };
  xhr.onloadend = () => {
    showNotice("");
    if (xhr.status !== 204) sendEvent("file", `${requestId} ${xhr.status === 507 ? "noSpace" : "interrupted"}`);
  };
  xhr.open("POST", buildEndpointUrl("upload", { id: requestId, name: file.name }));
  xhr.send(file);
}
