// A range is its text. Only the server reads and writes that: the grid and the slider show what it
// says of the text, and painting asks it for a new text.
import { change } from "./address.js";
import { ask } from "./answers.js";
import { field, note } from "./controls.js";
import { h, redraw } from "./dom.js";
import { arrowGrid } from "./grids.js";
import { count, percent } from "./numbers.js";

const unsent = new Map(); // By a range's key, whether each class was painted in or out.
let stroke; // The one under way: whether it paints in, and the classes that it has crossed.

export const shortened = (text) => (text.length > 30 ? `${text.slice(0, 30)}…` : text);

export function askRange({ rangeKey, range }) {
  const painted = [...(unsent.get(rangeKey) ?? [])];
  const names = (wanted) => painted.filter(([, isIn]) => isIn === wanted).map(([name]) => name);
  return ask("range", { text: range, add: names(true), remove: names(false) }, {
    slot: `range ${rangeKey}`,
    about: "the order of the starting hands",
    isQuick: true,
    onAnswer: ({ text }) => (painted.length && unsent.delete(rangeKey) ? change({ [rangeKey]: text }) : redraw()),
  });
}

function paint(rangeKey, names, isIn) {
  unsent.set(rangeKey, new Map([...(unsent.get(rangeKey) ?? []), ...[...names].map((name) => [name, isIn])]));
  redraw();
}

function grid({ rangeKey, label }, answer, classes) {
  const weightOf = (name) =>
    Number(stroke?.names.has(name) ? stroke.isIn : (unsent.get(rangeKey)?.get(name) ?? answer.last?.weights[name] ?? 0));
  const classAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.dataset.class;
  const endStroke = () => {
    stroke = undefined;
    redraw();
  };
  return arrowGrid(`The range of ${label}`, {
    class: `grid classes paint${stroke || unsent.has(rangeKey) ? " painting" : ""}${answer.value || stroke ? "" : " stale"}`,
    onpointerdown(event) {
      const name = classAt(event);
      if (!name || event.button) return;
      stroke = { isIn: weightOf(name) < 1, names: new Set([name]), at: event };
      event.currentTarget.setPointerCapture(event.pointerId);
      redraw();
    },
    onpointermove(event) {
      if (!stroke) return;
      pointsBetween(stroke.at, event).map(classAt).filter(Boolean).forEach((name) => stroke.names.add(name));
      stroke.at = event;
      redraw();
    },
    onpointerup() {
      if (stroke) paint(rangeKey, stroke.names, stroke.isIn);
      endStroke();
    },
    onpointercancel: endStroke, // A finger that scrolls the page paints nothing.
  }, classes.map((name) =>
    h("button", {
      "data-class": name,
      "--share": weightOf(name),
      "aria-pressed": { 0: false, 1: true }[weightOf(name)] ?? "mixed",
      onclick: (event) => event.pointerType || paint(rangeKey, [name], weightOf(name) < 1),
    }, name)));
}

// A quick pointer reports few of the cells that it crosses.
function pointsBetween(from, to) {
  const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const steps = Math.ceil(Math.hypot(across, down) / 12);
  return Array.from({ length: steps }, (_, step) =>
    ({ clientX: to.clientX - (across * step) / steps, clientY: to.clientY - (down * step) / steps }));
}

export function rangeEditor(seat, answer, classes) {
  const written = (text) => {
    unsent.delete(seat.rangeKey);
    return { [seat.rangeKey]: text };
  };
  const { holdings = 0, share = 0 } = answer.last ?? {};
  const top = /^\d+%$/.test(seat.range) ? parseInt(seat.range) : Math.round(100 * share);
  return h("div", { class: "editor", "data-key": seat.rangeKey },
    field("textarea", "range", seat.range, written, {
      rows: 2,
      spellcheck: "false",
      autocapitalize: "off",
      placeholder: "Type or paste: QQ+, AK, A2s-A5s, KQo:0.5",
      "aria-label": "Range",
      "aria-invalid": Boolean(answer.error && !answer.error.mayPass),
    }),
    h("div", { class: "slider" },
      h("label", {}, "Top hands",
        field("input", "top", top, (value) => written(value > 0 && `${value}%`), { type: "range", min: 0, max: 100 })),
      h("output", { class: !answer.value && "stale" }, `${count(holdings)} holdings, ${percent(share)}`)),
    grid(seat, answer, classes),
    note("Click or drag to paint hands in or out. Suited hands lie above the diagonal. Choose another seat to pick cards."));
}
