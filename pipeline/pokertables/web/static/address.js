// The address holds the state: every change goes into it, and the page is drawn from it.
import { redraw } from "./dom.js";

const PAUSE_MS = 250;
const inAddress = () => new URLSearchParams(location.hash.slice(1));

export let state = inAddress();
export let isEditing = false; // While keys or a slider still move, nothing slow is asked.
export let editedControl; // Until it is left, what it holds may be half typed.
let pause;

// An empty value drops its key; a list repeats it.
export function withValues(values, start = "") {
  const merged = new URLSearchParams(start);
  for (const [key, value] of Object.entries(values)) {
    merged.delete(key);
    for (const each of [value].flat().filter(Boolean)) merged.append(key, each);
  }
  return merged;
}

// A run of changes from one `control`, such as the letters typed in a box, is one step for Back.
export function change(values, control) {
  const changed = withValues(values, state);
  if (!control || control !== editedControl) {
    settle();
    if (String(changed) !== String(state)) history.pushState(null, "", `#${changed}`);
  }
  [state, editedControl, isEditing] = [changed, control, Boolean(control)];
  clearTimeout(pause);
  if (control) pause = setTimeout(finishEditing, PAUSE_MS);
  redraw();
}

// Browsers ration changes of address, so those of an edit are written when it pauses.
function settle() {
  if (isEditing) history.replaceState(null, "", `#${state}`);
  isEditing = false;
}

export function finishEditing() {
  if (!isEditing) return;
  settle();
  redraw();
}

export function leaveControl() {
  if (!editedControl) return;
  settle();
  editedControl = undefined;
  redraw();
}

// The same inputs in other words, which is no step for Back.
export function respell(values) {
  [state, editedControl, isEditing] = [withValues(values, state), undefined, false];
  history.replaceState(null, "", `#${state}`);
  redraw();
}

addEventListener("popstate", () => {
  [state, editedControl, isEditing] = [inAddress(), undefined, false];
  redraw();
});

// What the controls cannot show. `repair` is the change that leaves it out, and keeps the rest.
export class BadAddress extends Error {
  constructor(message, repair) {
    super(message);
    this.repair = repair;
  }
}

export const quoted = (text) => `"${text.slice(0, 40)}"`;

export function oneOf(key, allowed, usual, what = key) {
  const value = state.get(key);
  if (value && !allowed.includes(value)) throw new BadAddress(`There is no ${what} ${quoted(value)}.`, { [key]: "" });
  return value || usual;
}
