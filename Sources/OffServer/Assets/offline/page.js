// The offline page: displays the plan's forecast, today's check-in form and the pending answers.

import { form, getElement, populateForm, readFormValues } from "./form.js";
import { deleteAnswer, readForecast, readPendingAnswers, saveAnswer } from "./storage.js";
import { formatDeliveryMessage, syncWithServer } from "./sync.js";

/** @type {Record<string, string>} */
const STATUS_MESSAGES = {
  offline: "Off is not answering. The computer may be asleep, or on another network.",
  online: "Off is back.",
  locked: "Off is back. Open it and enter your passcode, and what is waiting here will go to it.",
  unpaired: "Off is back. Open it and pair this phone again, and what is waiting here will go to it.",
};

/**
 * The Day and the data that the form was rendered for. Does not change while `isFormDirty` is true.
 * @type {{ calendar: import("./storage.js").Calendar, today: import("./storage.js").CalendarDay, isPlanDay: boolean,
 *   previousAnswer?: import("./storage.js").Answer } | undefined}
 */
let formContext;
/** @type {import("./storage.js").Answer | undefined} */
let unresolvedAnswer;
let isFormDirty = false;
let hasAnswered = false;

/**
 * @param {string} id
 * @param {string} [text] An empty string hides the element.
 */
function setText(id, text = "") {
  if (getElement(id).textContent !== text) getElement(id).textContent = text;
  getElement(id).hidden = text === "";
}

/** @param {import("./storage.js").Answer[]} pendingAnswers */
function formatPendingMessage(pendingAnswers) {
  const dayCount = new Set(pendingAnswers.map(({ day }) => day)).size;
  if (dayCount === 0) return "";
  return dayCount === 1
    ? `Your check-in for ${pendingAnswers[0].name} is waiting on this phone. It goes to Off when you next open the app within reach of it.`
    : `Your check-ins for ${dayCount} days are waiting on this phone. They go to Off when you next open the app within reach of it.`;
}

/** @param {import("./storage.js").Calendar} [calendar] */
function getServerTime(calendar) {
  const now = Date.now() + (calendar?.offset ?? 0);
  return { now, today: calendar?.days.find(({ end }) => Date.parse(end) > now) };
}

/** @param {boolean} [isEditing] Whether to reopen today's pending answer in the form. */
async function renderPage(isEditing = false) {
  const [{ calendar, personal: personalData }, pendingAnswers] = await Promise.all([
    readForecast(),
    readPendingAnswers(),
  ]);
  const { now, today } = getServerTime(calendar);
  const currentSpan = personalData?.spans.find(({ end }) => Date.parse(end) > now);
  getElement("plan").hidden = !currentSpan && !personalData?.summary;
  setText("headline", currentSpan?.headline ?? (personalData && "Your plan"));
  setText("detail", currentSpan?.detail ?? personalData?.summary);
  setText("waiting", formatPendingMessage(pendingAnswers.filter(({ isInDoubt }) => !isInDoubt)));
  if (isFormDirty) return;

  const previousAnswer = pendingAnswers.filter(({ day }) => day === today?.day).at(-1);
  const isAnswered = today !== undefined && personalData?.answeredDay === today.day;
  // If a passcode is set, a saved answer is not displayed again.
  getElement("change").hidden = !previousAnswer || !personalData || isEditing;
  setText("title", today ? "How was today?" : "Off is away");
  setText("day", today?.name);
  setText("done", today ? "" : "To check in here, first open Off once within reach of the computer.");
  if (isAnswered && !previousAnswer) setText("done", "You have checked in today.");
  form.hidden =
    !today ||
    ((isAnswered || previousAnswer !== undefined || (hasAnswered && formContext?.today.day === today.day)) &&
      !isEditing);
  if (!calendar || !today || form.hidden) return;
  if (formContext?.today.day !== today.day || isEditing) populateForm(calendar, previousAnswer);
  const isRestDay = personalData?.restDays.includes(today.day) ?? false;
  getElement("kept").hidden = isRestDay;
  getElement("rest").hidden = !isRestDay;
  formContext = { calendar, today, isPlanDay: personalData !== undefined && !isRestDay, previousAnswer };
  isFormDirty = isEditing;
}

async function submitForm() {
  if (!formContext) return;
  const { calendar, today, isPlanDay, previousAnswer } = formContext;
  const formValues = readFormValues(calendar);
  if (isPlanDay && !formValues.adherence)
    return setText("error", "This is a plan day, so say whether you kept your plan.");
  if (
    !formValues.adherence &&
    !formValues.mood &&
    !formValues.note.trim() &&
    Object.keys(formValues.ratings).length === 0
  )
    return setText("error", "The check-in is empty. Add an answer, a rating or a note.");
  const answeredAt = new Date(Date.now() + calendar.offset).toISOString();
  formContext = undefined;
  try {
    await saveAnswer({ ...formValues, id: crypto.randomUUID(), day: today.day, name: today.name, answeredAt });
    if (previousAnswer) await deleteAnswer(previousAnswer);
  } catch {
    return setText("error", "This phone could not keep the check-in. Free some storage, and save again.");
  } finally {
    formContext = { calendar, today, isPlanDay, previousAnswer };
  }
  [isFormDirty, hasAnswered] = [false, true];
  setText("error");
  populateForm(calendar);
  await renderPage();
  getElement("title").focus();
}

/**
 * @param {import("./storage.js").Answer} [answer] Passed only while Off is reachable, because resolving it requires the
 *   server's time.
 */
function showFutureDayPrompt(answer) {
  unresolvedAnswer = answer;
  setText("doubt", answer && `A clock was wrong: you checked in for ${answer.name} before that day had come.`);
  for (const id of ["move", "discard"]) getElement(id).hidden = !answer;
}

/** @param {boolean} shouldMoveToToday */
async function resolveFutureDayAnswer(shouldMoveToToday) {
  const [answer, { calendar }] = [unresolvedAnswer, await readForecast()];
  const { now, today } = getServerTime(calendar);
  if (!answer || !today) return;
  const updatedFields = { day: today.day, name: today.name, answeredAt: new Date(now).toISOString(), isInDoubt: false };
  await navigator.locks.request("exchange", () =>
    shouldMoveToToday ? saveAnswer({ ...answer, ...updatedFields }) : deleteAnswer(answer),
  );
  showFutureDayPrompt();
  await renderPage();
  getElement("title").focus();
}

async function pollServer() {
  if (!document.hidden) {
    const { state, deliveredDayNames, errorMessage, futureDayAnswer } = await syncWithServer();
    const shouldStayOnPage =
      isFormDirty ||
      hasAnswered ||
      deliveredDayNames.length > 0 ||
      errorMessage ||
      futureDayAnswer ||
      !getElement("arrived").hidden;
    if (state === "revoked" || (state !== "offline" && !shouldStayOnPage)) return location.replace("/?back");
    setText("lead", STATUS_MESSAGES[state]);
    setText("problem", errorMessage);
    showFutureDayPrompt(futureDayAnswer);
    if (deliveredDayNames.length > 0) setText("arrived", formatDeliveryMessage(deliveredDayNames));
    getElement("back").hidden = state === "offline" || futureDayAnswer !== undefined;
    await renderPage();
  }
  setTimeout(pollServer, 2000);
}

history.replaceState(null, "", "/");
form.addEventListener("input", () => {
  isFormDirty = true;
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submitForm();
});
getElement("change").addEventListener("click", () => renderPage(true).then(() => getElement("title").focus()));
getElement("move").addEventListener("click", () => resolveFutureDayAnswer(true));
getElement("discard").addEventListener("click", () => resolveFutureDayAnswer(false));
document.addEventListener("visibilitychange", () => renderPage());
setText("lead", STATUS_MESSAGES.offline);
renderPage().finally(pollServer);
