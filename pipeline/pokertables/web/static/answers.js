// Asking the server. A view asks for all that it shows each time that it is drawn; only a new
// question is sent, and one that nobody asks any longer is abandoned, so that its count stops.
import { isEditing, withValues } from "./address.js";
import { h, redraw } from "./dom.js";
import { authorization } from "./secret.js";

const answers = new Map();
const asked = new Set();
let isHeld = false;

// The reply is {value, remarks}.
export async function request(address, options) {
  const reply = await fetch(`api/${address}`, { ...options, headers: authorization() }).catch(() => {
    throw Object.assign(new Error("The server does not answer. Is pokertables serve still running?"), { mayPass: true });
  });
  if (reply.ok) return reply.json();
  const { error } = await reply.json().catch(() => ({}));
  throw Object.assign(new Error(error ?? `The server could not answer (${reply.status}).`), { mayPass: reply.status >= 500 || reply.status === 403 });
}

// The answer as it stands: its `value` or `error` once that has come, and meanwhile the `last` value
// in its slot. `about` says what is being counted, should that take a while.
export function ask(route, query, { about, slot = route, isQuick = false, onAnswer = redraw } = {}) {
  const address = `${route}?${withValues(query)}`;
  let answer = answers.get(slot);
  if (answer?.address !== address) {
    answer?.sent?.abort();
    answers.set(slot, (answer = { address, about, last: answer?.last, remarks: answer?.remarks ?? [] }));
  }
  if (!answer.sent && (isQuick || !(isEditing || isHeld))) send(answer, onAnswer);
  asked.add(slot);
  return answer;
}

// Work that is no question, such as an upload, is awaited as an answer is, and fails as one does.
export function waitFor(doing, error) {
  answers.set(doing, { doing, error, remarks: [] });
  asked.add(doing);
}

// The rest of this drawing's questions depend on an answer that has not come, so they are not sent.
export function holdQuestions() {
  isHeld = true;
}

async function send(answer, onAnswer) {
  const { signal } = (answer.sent = new AbortController());
  const outcome = await request(answer.address, { signal }).then((reply) => ({ ...reply, last: reply.value }), (error) => ({ error, remarks: [] }));
  if (signal.aborted) return;
  Object.assign(answer, outcome);
  if (answer.value) onAnswer(answer.value);
  else redraw();
}

// Ends a drawing, and gives the answers that it asked for.
export function keepAsked() {
  for (const [slot, answer] of answers) {
    if (asked.has(slot)) continue;
    answer.sent?.abort();
    answers.delete(slot);
  }
  asked.clear();
  isHeld = false;
  return [...answers.values()];
}

export function askAgain(isOutdated) {
  for (const answer of answers.values()) if (isOutdated(answer)) answer.address = undefined;
  redraw();
}

addEventListener("retry", () => askAgain((answer) => answer.error));

// The one rule for figures: they are drawn from the answer to the inputs as they stand, and until
// that has come, whatever was there stays, dimmed.
export const figures = (key, answer, draw, tag = "div") =>
  h(tag, {
    "data-key": key,
    "data-coming": !answer.error && answer.about,
    class: answer.value ? "figures" : "figures stale",
    keepsChildren: !answer.value,
  }, answer.value && draw(answer.value));
