// What the page says of a wait or a failure. No cure offered here loses the user's other work.
import { BadAddress, change } from "./address.js";
import { request } from "./answers.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";

const PATIENCE_MS = 300;
const [errorLine, progressLine] = ["#error", "#progress"].map((selector) => document.querySelector(selector));

let awaited = [];
let wait; // Its timer, what it is `doing`, the job that its bar follows, where that began, and the bar's length.

function cure(error, undo) {
  if (error instanceof BadAddress) return button("Leave it out", () => change(error.repair));
  if (error.mayPass) return button("Try again", () => dispatchEvent(new Event("retry")));
  return undo && button("Undo", undo);
}

export function showError(error, undo) {
  errorLine.hidden = !error;
  if (error) fill(errorLine, h("span", {}, `⚠ ${error.message} `), cure(error, undo));
}

export function showWait(answers) {
  awaited = answers;
  const doing = answers.find((answer) => answer.doing)?.doing;
  if (!answers.length || doing !== wait?.doing) [wait, progressLine.hidden] = [clearInterval(wait?.timer), true];
  if (answers.length) wait ??= { timer: setInterval(showProgress, PATIENCE_MS), doing, length: 0 };
}

// One wait has one bar, which only grows: a later job fills what the earlier ones left of it.
function follow(jobs) {
  const measured = jobs.filter((job) => job.share !== null);
  const job = measured.find((each) => each.id === wait.job) ?? measured[0];
  if (!job) return undefined;
  if (job.id !== wait.job) [wait.job, wait.start] = [job.id, wait.length];
  wait.length = Math.max(wait.length, wait.start + (1 - wait.start) * job.share);
  return job;
}

async function showProgress() {
  const { value: jobs = [] } = await request("progress").catch(() => ({}));
  if (!wait) return;
  const job = follow(jobs);
  const coming = new Set(awaited.filter((answer) => answer.sent).map((answer) => answer.about).filter(Boolean));
  const doing = wait.doing ?? `Counting ${new Intl.ListFormat("en-GB").format(coming) || "the answer"}`;
  const isMeasured = job && wait.length < 1;
  fill(progressLine,
    h("span", {}, job?.kept ? `${job.kept}… Each table is built once, and kept. ` : `${doing}… `),
    h("progress", { "data-key": isMeasured ? "measured" : "open", value: isMeasured ? wait.length : undefined }));
  progressLine.hidden = false;
}
