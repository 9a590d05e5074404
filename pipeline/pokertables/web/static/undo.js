// Undo takes out a mistake, and keeps all else, whether that came before it or after.
import { change, editedControl, isEditing, state, withValues } from "./address.js";
import { ask, request } from "./answers.js";

const MOST_KEYS_TAKEN_BACK = 40;

const accepted = new Map(); // By box, its last text that the server took.
const trails = {}; // By view: the `states` not known to fail, and the `mistake`, the first that did.

export const isRefused = ({ error }) => Boolean(error && !error.mayPass);

// The server's reading of the text in a box. If it is refused, the error can undo just that box.
// `question` gives the route and the query that read a text, and `changes` writes one to the address.
// A box of one value names its `control`, and goes back to what it held before the edit.
export function readBox(key, text, { question, changes, usual = "", control, ...options }) {
  const isRead = !control || text !== usual;
  const answer = isRead ? ask(...question(text), { slot: key, isQuick: true, ...options }) : { value: true };
  if (answer.value && !(control && editedControl === control)) accepted.set(key, text);
  if (isRefused(answer)) {
    const before = accepted.get(key) ?? usual;
    answer.error.undo = async () => change(changes(control ? before : await mended(text, before, question)));
  }
  return answer;
}

// What is new in the text loses its last characters, until the server takes it.
async function mended(text, before, question) {
  let kept = 0; // Those at the end, which the edit did not reach.
  while (kept < Math.min(text.length, before.length) && text.at(-1 - kept) === before.at(-1 - kept)) kept++;
  const end = text.startsWith(before) ? text.length : text.length - kept;
  for (let cut = end - 1; cut >= Math.max(end - MOST_KEYS_TAKEN_BACK, 1) && !before.startsWith(text.slice(0, cut + 1)); cut--) {
    const shorter = text.slice(0, cut) + text.slice(end);
    const [route, query] = question(shorter);
    if (await request(`${route}?${withValues(query)}`).catch(() => false)) return shorter;
  }
  return before;
}

// Called at each drawing. Where no one box is at fault, Undo takes back the step that first failed.
export function undoOf(view, failure, isAnswered) {
  const trail = (trails[view] ??= { states: [] });
  const now = String(state);
  if (!failure && isAnswered) trail.mistake = undefined;
  if (failure && !failure.mayPass) {
    trail.states = trail.states.filter((each) => each !== now);
    trail.mistake ??= now;
  } else if (!trail.mistake && !isEditing && trail.states.at(-1) !== now) trail.states.push(now);
  return failure?.undo ?? (trail.mistake && trail.states.length > 0 && (() => takeBack(trail)));
}

function takeBack(trail) {
  const [good, bad] = [trail.states.at(-1), trail.mistake].map((each) => new URLSearchParams(each));
  const changed = [...good.keys(), ...bad.keys()].filter((key) => String(good.getAll(key)) !== String(bad.getAll(key)));
  trail.mistake = undefined;
  change(Object.fromEntries(changed.map((key) => [key, good.getAll(key)])));
}
