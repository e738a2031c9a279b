// The HTTP client for Off's API, the extension's only network peer.

const REQUEST_TIMEOUT_MS = 4000;
const TIMESTAMP_KEYS = new Set(["now", "start", "end", "effectiveFrom", "untoldFrom"]);

/** An error response from Off, or a response from another server (`status` 0). */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Posts `body` to `path`, converting `TIMESTAMP_KEYS` between Unix milliseconds and RFC 3339. Throws `ApiError` for an
 * error response, and the error of `fetch` if Off is unreachable.
 * @template ResponseBody
 * @param {{address: string, token?: string}} server
 * @param {string} path
 * @param {object} body
 * @returns {Promise<ResponseBody>}
 */
export async function postJson({ address, token }, path, body) {
  const response = await fetch(address + path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body, (key, value) => (TIMESTAMP_KEYS.has(key) ? new Date(value).toISOString() : value)),
    credentials: "omit",
    redirect: "error",
    signal: createTimeoutSignal(),
  });
  const responseBody = parseResponseBody(await response.text());
  if (response.ok && responseBody) return responseBody;
  throw responseBody?.error?.message
    ? new ApiError(response.status, responseBody.error.message)
    : createUnknownServerError(address);
}

/** @param {string} address */
export const createUnknownServerError = (address) =>
  new ApiError(0, `Another program answers at Off’s address, ${address}.`);

/** @param {string} text */
export function parseResponseBody(text) {
  try {
    return JSON.parse(text, (key, value) => (value && TIMESTAMP_KEYS.has(key) ? Date.parse(value) : value));
  } catch {
    return undefined;
  }
}

/**
 * Whether this window can load Off's pages. A private window lacks the cookie that `pagesNeedSignIn` requires.
 * @param {GuardState} guardState
 */
export async function canOpenServerPages({ pairing, link: connectionState, schedule }) {
  if (connectionState !== "online") return false;
  if (!schedule.pagesNeedSignIn) return true;
  const pendingResponse = fetch(pairing.address, {
    method: "HEAD",
    credentials: "include",
    signal: createTimeoutSignal(),
  });
  return pendingResponse.then(
    (response) => response.ok && !response.redirected,
    () => false,
  );
}

function createTimeoutSignal() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), REQUEST_TIMEOUT_MS);
  return controller.signal;
}
