// Polls the HTTPS origin, which is reachable only after the browser trusts Off's certificate.

const continueLink = /** @type {HTMLAnchorElement} */ (document.getElementById("onward"));

/** @returns {Promise<boolean>} */
async function isCertificateTrusted() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 5000);
  try {
    const { signal } = controller;
    await fetch(new URL("/trusted", continueLink.href), {
      mode: "no-cors",
      credentials: "omit",
      cache: "no-store",
      signal,
    });
    return true;
  } catch {
    return false;
  }
}

while (document.hidden || !(await isCertificateTrusted())) await new Promise((resolve) => setTimeout(resolve, 1500));
document.getElementById("state")?.replaceChildren("This phone trusts Off. From here on, all is encrypted.");
document.getElementById("steps")?.remove();
continueLink.className = "button";

export {};
