// The service worker. Serves the offline page while Off is unreachable, and never caches the app's pages.

/** @typedef {Event & { waitUntil(promise: Promise<unknown>): void }} LifecycleEvent */
/** @typedef {LifecycleEvent & { request: Request, respondWith(response: Promise<Response>): void }} FetchEvent */
/**
 * @typedef {object} WorkerScope
 * @property {ServiceWorkerRegistration} registration
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: FetchEvent) => void) => void} addEventListener
 */

const workerScope = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
// The server replaces the placeholder.
/** @type {{ folder: string, files: string[], pages: string[] }} */
const buildManifest = JSON.parse("%BUILD%");
/** A suspended host drops packets instead of refusing the connection, so navigation needs a timeout. */
const NAVIGATION_TIMEOUT_MS = 2500;

async function precacheFiles() {
  await (await caches.open(buildManifest.folder)).addAll(
    buildManifest.files.map((name) => `${buildManifest.folder}/${name}`),
  );
  await workerScope.skipWaiting();
}

async function deleteStaleCaches() {
  const staleCacheNames = (await caches.keys()).filter(
    (name) => name.startsWith("/offline/") && name !== buildManifest.folder,
  );
  await Promise.all(staleCacheNames.map((name) => caches.delete(name)));
}

/**
 * The equivalent of `purgeCaches` in offline/storage.js for the sign-in pages, which run no script.
 * @param {Response} response
 */
async function purgeCachesIfDenied(response) {
  const accessStatus = response.headers.get("Off-Access");
  if (accessStatus) await caches.delete("personal");
  if (accessStatus !== "revoked") return response;
  await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
  await workerScope.registration.unregister();
  return response;
}

/** @param {Request} request @param {boolean} isServerUnreachable @returns {Promise<Response>} */
async function handleNavigation(request, isServerUnreachable) {
  const offlinePage = await caches.match(`${buildManifest.folder}/page.html`);
  if (offlinePage && isServerUnreachable) return offlinePage;
  const networkResponse = fetch(request).then(purgeCachesIfDenied);
  if (!offlinePage) return networkResponse;
  // A reverse proxy returns 502 or 504 if Off is unreachable.
  const responseOrFallback = networkResponse.then(
    (response) => ([502, 504].includes(response.status) ? offlinePage : response),
    () => offlinePage,
  );
  return Promise.race([
    responseOrFallback,
    new Promise((resolve) => setTimeout(resolve, NAVIGATION_TIMEOUT_MS, offlinePage)),
  ]);
}

workerScope.addEventListener("install", (event) => event.waitUntil(precacheFiles()));
workerScope.addEventListener("activate", (event) => event.waitUntil(deleteStaleCaches()));
workerScope.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.method !== "GET") return;
  if (pathname.startsWith(`${buildManifest.folder}/`)) {
    event.respondWith(caches.match(pathname).then((cachedResponse) => cachedResponse ?? fetch(request)));
  } else if (request.mode === "navigate" && buildManifest.pages.includes(pathname)) {
    // The offline page navigates to "?back" after a successful request to Off, so that navigation has no timeout.
    event.respondWith(
      search === "?back" ? fetch(request).then(purgeCachesIfDenied) : handleNavigation(request, search === "?away"),
    );
  }
});
