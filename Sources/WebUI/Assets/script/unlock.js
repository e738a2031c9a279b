// Prompts for the passcode without navigating, so that the draft stays in memory and is not stored while Off is locked.

/** Replaces the document with the server's passcode form, and resolves when authentication succeeds. */
export async function promptForPasscode() {
  document.body.replaceChildren();
  let sendRequest = () => fetch(location.href, { headers: { Accept: "text/html" } });
  for (;;) {
    const response = await sendRequest().catch(() => null);
    if (!response) {
      await new Promise((resolve) => setTimeout(resolve, 1500));
      continue;
    }
    if (response.ok || response.type === "opaqueredirect") return;
    const responseDocument = new DOMParser().parseFromString(await response.text(), "text/html");
    const form = responseDocument.querySelector("form");
    if (!form) return;
    document.documentElement.replaceChildren(responseDocument.head, responseDocument.body);
    /** @type {HTMLElement | null} */ (form.querySelector("[autofocus]"))?.focus();
    await new Promise((resolve) => {
      form.onsubmit = (event) => resolve(event.preventDefault());
    });
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    sendRequest = () => fetch(form.action, { method: "POST", body, redirect: "manual" });
  }
}
