// Renders the offline check-in form and reads its values.

export const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));

/** @param {string} id */
export function getElement(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} templateId */
function cloneTemplate(templateId) {
  const template = /** @type {HTMLTemplateElement} */ (getElement(templateId));
  const root = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  return { root, input: /** @type {HTMLInputElement} */ (root.querySelector("input")) };
}

/** @param {string} name */
function getControl(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** Updates each slider's value label. The value 0 means "not rated". */
function renderRatings() {
  for (const slider of form.querySelectorAll("input")) {
    if (slider.type !== "range") continue;
    const isRated = slider.value !== "0";
    slider.setAttribute("aria-valuetext", isRated ? `${slider.value} of 10` : "Not rated");
    slider.parentElement?.querySelector(".value")?.replaceChildren(isRated ? slider.value : "–");
  }
}

/**
 * @param {import("./storage.js").Calendar} calendar
 * @param {import("./storage.js").Answer} [answer] The initial values.
 */
export function populateForm(calendar, answer) {
  const moodOptions = calendar.moods.map((name, index) => {
    const { root, input } = cloneTemplate("mood");
    input.value = String(index + 1);
    root.append(name);
    return root;
  });
  const scaleSliders = calendar.scales.map(({ id, name, low, high }) => {
    const { root, input } = cloneTemplate("scale");
    Object.assign(input, { name: id, value: answer?.ratings[id] ?? 0, ariaLabel: name });
    for (const [className, text] of Object.entries({ name, low, high }))
      root.querySelector(`.${className}`)?.append(text);
    return root;
  });
  form.reset();
  getElement("moods").replaceChildren(...moodOptions);
  getElement("scales").replaceChildren(...scaleSliders);
  getControl("adherence").value = answer?.adherence ?? "";
  getControl("mood").value = String(answer?.mood);
  Object.assign(getControl("note"), { value: answer?.note ?? "", maxLength: calendar.noteLimit });
  renderRatings();
}

/** @param {import("./storage.js").Calendar} calendar */
export function readFormValues(calendar) {
  const ratings = calendar.scales.map(({ id }) => [id, Number(getControl(id).value)]).filter(([, rating]) => rating);
  return {
    adherence: getControl("adherence").value || undefined,
    mood: Number(getControl("mood").value) || undefined,
    ratings: /** @type {Record<string, number>} */ (Object.fromEntries(ratings)),
    // The server's JSON parser rejects lone surrogates, so the upload would never succeed.
    note: getControl("note").value.replace(/\p{Surrogate}/gu, "\uFFFD"),
  };
}

form.addEventListener("input", renderRatings);
