// The address holds the state: every change goes into it, and the page is drawn from it.
import { fill, h } from "./dom.js";
import * as draw from "./draw.js";
import * as frequencies from "./frequencies.js";
import * as odds from "./odds.js";
import * as starting from "./starting.js";

const VIEWS = { odds, starting, draw, frequencies };
const PATIENCE_MS = 250;
const $ = (selector) => document.querySelector(selector);

let choices;
let shownView;
let latest = new AbortController();

async function get(route, query, signal) {
  const reply = await fetch(`api/${route}?${new URLSearchParams(query)}`, { signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is pokertables serve still running?");
  });
  if (reply.ok) return reply.json();
  const { error } = await reply.json().catch(() => ({}));
  throw new Error(error ?? `The server could not answer (${reply.status}).`);
}

const currentState = () => new URLSearchParams(location.hash.slice(1));

// An empty value drops its key; a list repeats it. Controls that already show the change can be
// kept, since redrawing them would lose a selection, or a click that is under way.
function change(changes, { keepControls = false } = {}) {
  const state = currentState();
  for (const [key, value] of Object.entries(changes)) {
    state.delete(key);
    for (const each of [value].flat().filter(Boolean)) state.append(key, each);
  }
  history.pushState(null, "", `#${state}`);
  render({ keepControls });
}

async function watchProgress(isWaiting) {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, PATIENCE_MS));
    const tasks = isWaiting() ? await get("progress", {}).catch(() => []) : [];
    if (!isWaiting()) return;
    const task = tasks.find((each) => each.total) ?? tasks[0];
    $("#progress span").textContent = `${task?.label ?? "Counting"}…`;
    if (task?.total) $("#progress progress").value = task.done / task.total;
    else $("#progress progress").removeAttribute("value");
    $("#progress").hidden = false;
  }
}

async function render({ keepControls = false } = {}) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const state = currentState();
  const name = Object.hasOwn(VIEWS, state.get("view")) ? state.get("view") : "odds";
  if (name !== shownView) {
    shownView = name;
    document.title = `${VIEWS[name].title} · pokertables`;
    fill($("main"), h("div", { id: "controls" }), h("div", { id: "results" }));
    $("main").className = name;
    fill($("#headline"));
  }
  for (const link of $("nav").children) {
    link.setAttribute("aria-current", link.dataset.view === name ? "page" : "false");
    if (link.dataset.view === name) link.href = `#${state}`; // So that coming back finds it as it was.
  }
  $("main").setAttribute("aria-busy", true);
  $("#error").hidden = true;
  let waiting = true;
  watchProgress(() => waiting && !signal.aborted);
  // Whatever a superseded render would draw is dropped, so a slow reply never overwrites a newer one.
  const drawer = (selector) => (...content) => signal.aborted || fill($(selector), content);
  const controls = keepControls ? () => {} : drawer("#controls");
  const page = { state, change, controls, results: drawer("#results"), headline: drawer("#headline") };
  try {
    choices ??= await get("choices", {}, signal);
    await VIEWS[name].show({ ...page, choices, get: (route, query) => get(route, query, signal) });
  } catch (error) {
    if (signal.aborted) return;
    page.results();
    page.headline();
    fill($("#error"), `⚠ ${error.message} `, h("a", { href: `#view=${name}` }, "Start again"));
    $("#error").hidden = false;
  }
  waiting = false;
  if (signal.aborted) return;
  $("#progress").hidden = true;
  $("main").setAttribute("aria-busy", false);
}

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  $("#theme").textContent = theme === "dark" ? "☀ Light" : "☾ Dark";
}

$("#theme").addEventListener("click", () => {
  setTheme((localStorage.theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark"));
});
setTheme(localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
fill($("nav"), Object.entries(VIEWS).map(([name, view]) => h("a", { href: `#view=${name}`, "data-view": name }, view.title)));
$("#headline").addEventListener("click", () => $("#results").scrollIntoView({ behavior: "smooth" }));
addEventListener("popstate", () => render());
render();
