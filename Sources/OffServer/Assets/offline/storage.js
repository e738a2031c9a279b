// Offline storage, in three separately deletable caches: "calendar", "personal" and "answers".

/** @typedef {{ day: string, name: string, end: string }} CalendarDay */
/**
 * @typedef {object} Calendar Contains no personal data.
 * @property {number} offset The server's clock minus the device's clock, in milliseconds.
 * @property {CalendarDay[]} days
 * @property {{ id: string, name: string, low: string, high: string }[]} scales
 * @property {string[]} moods
 * @property {number} noteLimit
 * @property {string} [erasedAt] When Off's data was last erased.
 */
/**
 * @typedef {object} PersonalData Absent if a passcode is set.
 * @property {{ headline: string, detail: string, end: string }[]} spans
 * @property {string} [summary]
 * @property {string[]} restDays
 * @property {string} [answeredDay]
 */
/**
 * @typedef {object} Answer
 * @property {string} id
 * @property {string} day
 * @property {string} name The display name of `day`.
 * @property {string} answeredAt
 * @property {string} [adherence]
 * @property {number} [mood]
 * @property {Record<string, number>} ratings
 * @property {string} note
 * @property {boolean} [isInDoubt] The server rejected the answer with `futureDay`, which indicates a wrong clock.
 */

/** @param {string} cacheName @param {string} key @param {unknown} value */
async function writeCacheEntry(cacheName, key, value) {
  await (await caches.open(cacheName)).put(`/held/${key}`, new Response(JSON.stringify(value)));
}

/** @param {string} cacheName */
async function readCacheEntry(cacheName) {
  return (await caches.match(`/held/${cacheName}`, { cacheName }))?.json();
}

/** @returns {Promise<{ calendar?: Calendar, personal?: PersonalData }>} */
export async function readForecast() {
  return { calendar: await readCacheEntry("calendar"), personal: await readCacheEntry("personal") };
}

/** @param {Calendar} calendar @param {PersonalData} [personalData] */
export async function saveForecast(calendar, personalData) {
  await (personalData ? writeCacheEntry("personal", "personal", personalData) : caches.delete("personal"));
  await writeCacheEntry("calendar", "calendar", calendar);
}

/**
 * Returns the answers that are not uploaded yet, in ascending order of `answeredAt`.
 * @returns {Promise<Answer[]>}
 */
export async function readPendingAnswers() {
  if (!(await caches.has("answers"))) return [];
  const responses = await (await caches.open("answers")).matchAll();
  /** @type {Answer[]} */
  const answers = await Promise.all(responses.map((response) => response.json()));
  return answers.sort((first, second) => first.answeredAt.localeCompare(second.answeredAt));
}

/** @param {Answer} answer */
export function saveAnswer(answer) {
  return writeCacheEntry("answers", answer.id, answer);
}

/** @param {Answer} answer */
export async function deleteAnswer(answer) {
  await (await caches.open("answers")).delete(`/held/${answer.id}`);
}

/**
 * Deletes the "personal" cache. If `accessStatus` is "revoked", also deletes all other caches and the service worker.
 * @param {string} accessStatus The value of the `Off-Access` header.
 */
export async function purgeCaches(accessStatus) {
  await caches.delete("personal");
  if (accessStatus !== "revoked") return;
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  await Promise.all((await caches.keys()).map((name) => caches.delete(name)));
}
