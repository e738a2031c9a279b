// Loaded with the app over HTTPS. Installs the service worker and keeps the offline data current.

import { formatDeliveryMessage, syncWithServer } from "./sync.js";

const isInstalled = matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;
let isOfflineReady = false;
let debounceTimer = 0;
let lastErrorMessage = "";

/** @param {string} text */
async function showNotice(text) {
  const sessionScript = /** @type {HTMLScriptElement} */ (document.querySelector("script[src$='/session.js']"));
  (await import(new URL("view.js", sessionScript.src).href)).showNotice(text, 8);
}

async function syncAndNotify() {
  const { state, deliveredDayNames, errorMessage, futureDayAnswer } = await syncWithServer();
  if (futureDayAnswer) await showOfflinePage();
  if (errorMessage && errorMessage !== lastErrorMessage) {
    lastErrorMessage = errorMessage;
    showNotice(errorMessage);
  } else if (deliveredDayNames.length > 0) showNotice(formatDeliveryMessage(deliveredDayNames));
  // Registration fails if the user bypassed a certificate warning. The app works without the service worker.
  if (state === "online" && !isOfflineReady) installServiceWorker().catch(() => {});
  return state;
}

/** Retried after each sync until it succeeds, because the connection can drop during installation. */
async function installServiceWorker() {
  await navigator.serviceWorker.register("/worker.js");
  await navigator.serviceWorker.ready;
  if (isInstalled) {
    navigator.storage.persist?.();
    await fetch("/offline/installed", { method: "POST" });
  }
  isOfflineReady = true;
}

/** Does not navigate if the page has a form, to preserve unsaved input. */
async function showOfflinePage() {
  const hasForm = document.querySelector("dialog[open], textarea, input");
  if (!hasForm && (await navigator.serviceWorker.getRegistration())?.active) location.replace("/?away");
}

/** An installed web app is usually resumed without a page load, so reachability is checked here too. */
async function handleVisibilityChange() {
  if ((await syncAndNotify()) === "offline" && !document.hidden) await showOfflinePage();
}

if ("serviceWorker" in navigator) {
  syncAndNotify();
  setInterval(() => isOfflineReady || document.hidden || syncAndNotify(), 10_000);
  document.addEventListener("visibilitychange", handleVisibilityChange);
  // Any change to the plan or today's check-in also mutates the DOM.
  new MutationObserver(() => {
    clearTimeout(debounceTimer);
    debounceTimer = setTimeout(syncAndNotify, 1500);
  }).observe(document.documentElement, { subtree: true, childList: true, characterData: true });
}
