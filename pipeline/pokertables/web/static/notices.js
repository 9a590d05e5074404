// What the page says of a wait or a failure. No cure offered here loses the user's other work.
import { BadAddress, change } from "./address.js";
import { askAgain, get } from "./answers.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";

const PATIENCE_MS = 300;
const [errorLine, progressLine] = ["#error", "#progress"].map((selector) => document.querySelector(selector));

let awaited = [];
let watching;

function cure(error, lastAnswered) {
  if (error instanceof BadAddress) return button("Leave it out", () => change(error.repair));
  if (error.mayPass) return button("Try again", askAgain);
  return lastAnswered && button("Undo", () => (location.hash = lastAnswered));
}

export function showError(error, lastAnswered) {
  errorLine.hidden = !error;
  if (error) fill(errorLine, h("span", {}, `⚠ ${error.message} `), cure(error, lastAnswered));
}

export function showWait(answers) {
  awaited = answers;
  if (answers.length) watching ??= setInterval(showProgress, PATIENCE_MS);
  else [watching, progressLine.hidden] = [clearInterval(watching), true];
}

async function showProgress() {
  const tasks = await get("progress").catch(() => []);
  if (!awaited.length) return;
  const measured = tasks.filter((each) => each.total);
  const task = measured.at(-1);
  const coming = awaited.find((answer) => answer.about)?.about ?? "the answer";
  fill(progressLine,
    h("span", {}, (task ? measured : tasks).some((each) => each.once)
      ? `Preparing to count ${coming}. This happens once. `
      : `Counting ${coming}… `),
    h("progress", { "data-key": task ? "measured" : "open", value: task ? task.done / task.total : undefined }));
  progressLine.hidden = false;
}
