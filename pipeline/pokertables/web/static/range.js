// A range is its text, and only the server reads that: the grid and the slider show what it says.
// Painting adds terms to the text at once, so the address holds all. The server then shortens it.
import { change, respell, state } from "./address.js";
import { holdQuestions } from "./answers.js";
import { field, note } from "./controls.js";
import { h, redraw } from "./dom.js";
import { arrowGrid } from "./grids.js";
import { counted, percent } from "./numbers.js";
import { isRefused, readBox } from "./undo.js";

const DOUBLE_TAP_MS = 400;

let painted; // The text that painting last wrote, and whether it put each of its classes in or out.
let stroke; // The one under way: its text, whether it paints in, and the classes that it has crossed.
let lastTap;

export const shortened = (text) => (text.length > 30 ? `${text.slice(0, 30)}…` : text);

// Until the `contents` are known, nothing else is asked: they may be known cards, or nothing.
export function readRange(rangeKey, range) {
  const answer = readBox(`range ${rangeKey}`, range, {
    question: (text) => ["range", { text }],
    changes: (text) => ({ [rangeKey]: text }),
    about: "the range",
    onAnswer({ text }) {
      if (painted?.text !== range) return redraw();
      painted = undefined;
      respell({ [rangeKey]: text });
    },
  });
  const contents = answer.value ?? (answer.last?.text === range ? answer.last : undefined);
  if (!contents && !answer.error) holdQuestions();
  return { answer, contents };
}

const paintedOn = (range) => (painted?.text === range ? painted.classes : new Map());

// A later term overrides an earlier one.
function paint({ rangeKey, range, answer }, names, isIn) {
  const text = [answer.value?.text ?? range, ...names.map((name) => (isIn ? name : `${name}:0`))].filter(Boolean).join(", ");
  painted = { text, classes: new Map([...paintedOn(range), ...names.map((name) => [name, isIn])]) };
  change({ [rangeKey]: text }, painted);
}

function grid(seat, classes) {
  const { range, answer } = seat;
  if (stroke?.address !== String(state)) stroke = undefined;
  const weightOf = (name) =>
    Number(stroke?.names.has(name) ? stroke.isIn : (paintedOn(range).get(name) ?? answer.last?.weights[name] ?? 0));
  const classAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.dataset.class;
  const endStroke = () => {
    stroke = undefined;
    redraw();
  };
  return arrowGrid(`The range of ${seat.label}`, {
    class: `grid classes paint${stroke ? " painting" : answer.value ? "" : " stale"}`,
    onpointerdown(event) {
      const name = classAt(event);
      if (!name || event.button || !event.isPrimary) return;
      const isDouble = lastTap?.name === name && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
      stroke = { address: String(state), isIn: isDouble ? lastTap.isIn : weightOf(name) < 1, names: new Set([name]), at: event };
      event.currentTarget.setPointerCapture(event.pointerId);
      redraw();
    },
    onpointermove(event) {
      if (!stroke || !event.isPrimary) return;
      pointsBetween(stroke.at, event).map(classAt).filter(Boolean).forEach((name) => stroke.names.add(name));
      stroke.at = event;
      redraw();
    },
    onpointerup(event) {
      if (!stroke) return;
      const { names: [...names], isIn } = stroke;
      lastTap = names.length === 1 ? { name: names[0], isIn, time: event.timeStamp } : undefined;
      endStroke();
      if (names.some((name) => weightOf(name) !== Number(isIn))) paint(seat, names, isIn);
    },
    onpointercancel: endStroke, // A scroll or a zoom paints nothing.
  }, classes.map((name) =>
    h("button", {
      "data-class": name,
      "--share": weightOf(name),
      "aria-pressed": { 0: false, 1: true }[weightOf(name)] ?? "mixed",
      onclick: (event) => event.detail === 0 && paint(seat, [name], weightOf(name) < 1), // By key.
    }, name)));
}

// A quick pointer reports few of the cells that it crosses.
function pointsBetween(from, to) {
  const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const steps = Math.ceil(Math.hypot(across, down) / 12);
  return Array.from({ length: steps }, (_, step) =>
    ({ clientX: to.clientX - (across * step) / steps, clientY: to.clientY - (down * step) / steps }));
}

export function rangeEditor(seat, classes) {
  const { answer } = seat;
  const written = (text) => ({ [seat.rangeKey]: text });
  const { holdings = 0, share = 0 } = answer.last ?? {};
  const top = /^\d+%$/.test(seat.range) ? parseInt(seat.range) : Math.round(100 * share);
  return h("div", { class: "editor", "data-key": seat.rangeKey },
    field("textarea", "range", seat.range, written, {
      rows: 2,
      spellcheck: "false",
      autocapitalize: "off",
      placeholder: "Type or paste: QQ+, AK, A2s-A5s, KQo:0.5",
      "aria-label": "Range",
      "aria-invalid": isRefused(answer),
    }),
    h("div", { class: "slider" },
      h("label", {}, "Top hands",
        field("input", "top", top, (value) => written(value > 0 && `${value}%`), { type: "range", min: 0, max: 100 })),
      h("output", { class: !answer.value && "stale" }, `${counted(holdings, "holding")}, ${percent(share)}`)),
    grid(seat, classes),
    note("Click or drag to paint hands in or out; with a finger, start sideways. Suited hands lie above the diagonal. Choose another seat to pick cards."));
}
