/** A script never completes in a page that is frozen or displays a modal dialog. */
const SCRIPT_TIMEOUT_MS = 1000;

/**
 * @template Result
 * @param {number} tabId
 * @param {() => Result} pageFunction Serialized and run in the page, so it cannot reference its enclosing scope.
 * @returns {Promise<Result | undefined>} Undefined if the host permission is missing or the script times out.
 */
export function executeInPage(tabId, pageFunction) {
  return new Promise((resolve) => {
    setTimeout(resolve, SCRIPT_TIMEOUT_MS);
    chrome.scripting
      .executeScript({ target: { tabId }, func: pageFunction, args: [], injectImmediately: true, world: "MAIN" })
      .then(
        ([frame]) => resolve(frame?.result),
        () => resolve(undefined),
      );
  });
}
