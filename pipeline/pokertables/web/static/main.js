// Draws the page. A view is a function of the address and the server's answers: it gives a subject
// for the title, its controls, its results, and their gist for a narrow screen.
import { isEditing, state } from "./address.js";
import { ask, keepAsked } from "./answers.js";
import { fill, h } from "./dom.js";
import { keepFocus } from "./focus.js";
import { showError, showWait } from "./notices.js";
import { revealActiveSeat } from "./seats.js";
import { undoOf } from "./undo.js";
import * as draw from "./views/draw.js";
import * as flops from "./views/flops.js";
import * as frequencies from "./views/frequencies.js";
import * as hands from "./views/hands.js";
import * as odds from "./views/odds.js";
import * as starting from "./views/starting.js";

const VIEWS = { odds, flops, hands, starting, draw, frequencies };
const $ = (selector) => document.querySelector(selector);

const lastSeen = {}; // By view, so that coming back finds it as it was.

function describe(view) {
  const choices = ask("choices", {}).value;
  try {
    return choices ? view.show(choices) : {};
  } catch (error) {
    if (!error.repair) reportError(error);
    return { error };
  }
}

function render() {
  const name = Object.hasOwn(VIEWS, state.get("view")) ? state.get("view") : "odds";
  const { subject, controls, results, gist, error } = describe(VIEWS[name]);
  const answers = keepAsked();
  const awaited = answers.filter((answer) => !answer.value && !answer.error);
  const errors = answers.map((answer) => answer.error).filter(Boolean);
  const failure = error ?? errors.find((each) => each.undo) ?? errors[0];
  const remarks = [...new Set(answers.flatMap((answer) => answer.remarks))];
  const focused = document.activeElement;
  lastSeen[name] = `#${state}`;

  document.title = [subject, VIEWS[name].title, "pokertables"].filter(Boolean).join(" · ");
  fill($("nav"), Object.entries(VIEWS).map(([each, { title }]) =>
    h("a", { href: lastSeen[each] ?? `#view=${each}`, "aria-current": each === name ? "page" : "false" }, title)));
  $("main").className = name;
  fill($("main"),
    h("div", { id: "controls", "data-key": name }, controls),
    h("div", { id: "results", "data-key": name },
      h("div", { class: "remarks", role: "status" }, remarks.map((remark) => h("p", {}, remark))),
      results));
  fill($("#headline"), gist);
  showError(!isEditing && failure, undoOf(name, failure, awaited.length === 0));
  showWait(isEditing ? [] : awaited);
  revealActiveSeat();
  keepFocus(focused);
  $("main").setAttribute("aria-busy", isEditing || awaited.length > 0);
}

// Removing a focused box makes it report a change, which must not start a drawing within this one.
let isDue = false;
addEventListener("redraw", () => {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    render();
  });
});

// A double click is one click: by its second half, the button may hold another card.
// A button that steps through something says so with data-repeats.
let lastClicked;
$("main").addEventListener("click", (event) => {
  const clicked = event.target.closest("button:not([data-repeats])");
  if (clicked && clicked === lastClicked && event.detail > 1) event.stopPropagation();
  lastClicked = clicked;
}, { capture: true });

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  $("#theme").textContent = theme === "dark" ? "☀ Light" : "☾ Dark";
}

$("#theme").addEventListener("click", () => {
  setTheme((localStorage.theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark"));
});
setTheme(localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
$("#headline").addEventListener("click", () => $("#results").scrollIntoView({ behavior: "smooth" }));
render();
