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
const OMAHA_TERMS = {
  AA: "At least two aces, with any other cards",
  AsKs: "Those two cards, with any others",
  AxKx: "An ace and a king of one suit",
  "KK+": "Two kings, or two aces",
  "KQJT-T987": "Each run from one to the other",
  AA$ds: "Double-suited; $ss is single-suited, and $np has no pair",
  "15%": "The top hands, by equity against a random hand",
  "AA,KK": "Hands in either",
  "15%:AA": "Hands in both",
  "15%!AA": "Hands in the first, and not in the second",
  "AA@50": "A weight, in percent",
};

let painted; // The text that painting last wrote, and whether it put each of its classes in or out.
let stroke; // The one under way: its text, whether it paints in, and the classes that it has crossed.
let lastTap;

export const shortened = (text) => (text.length > 30 ? `${text.slice(0, 30)}…` : text);

// Until the `contents` are known, nothing else is asked: they may be known cards, or nothing.
// An Omaha range has 200 times the holdings, so it is read only once the typing pauses.
export function readRange(rangeKey, range, isOmaha) {
  const route = isOmaha ? "omaha-range" : "range";
  const answer = readBox(`${route} ${rangeKey}`, range, {
    question: (text) => [route, { text }],
    isQuick: !isOmaha,
    changes: (text) => ({ [rangeKey]: text }),
    about: "the range",
    onAnswer({ text }) {
      if (isOmaha || painted?.text !== range) return redraw();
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

// The box and the slider, which any range has. `alongside` goes into the address with each new text.
function editor({ rangeKey, range, answer, alongside }, placeholder, leastTop, ...more) {
  const written = (text) => ({ [rangeKey]: text, ...alongside });
  const { holdings = 0, share = 0 } = answer.last ?? {};
  const top = /^\d+%$/.test(range) ? parseInt(range) : Math.round(100 * share);
  return h("div", { class: "editor", "data-key": rangeKey },
    field("textarea", "range", range, written, {
      rows: 2,
      spellcheck: "false",
      autocapitalize: "off",
      placeholder,
      "aria-label": "Range",
      "aria-invalid": isRefused(answer),
    }),
    h("div", { class: "slider" },
      h("label", {}, "Top hands",
        field("input", "top", top, (value) => written(value > 0 && `${value}%`), { type: "range", min: leastTop, max: 100 })),
      h("output", { class: !answer.value && "stale" }, answer.last && `${counted(holdings, "holding")}, ${percent(share)}`)),
    more);
}

export const holdemEditor = (seat, classes) =>
  editor(seat, "Type or paste: QQ+, AK, A2s-A5s, KQo:0.5", 0,
    grid(seat, classes),
    note("Click or drag to paint hands in or out; with a finger, start sideways. Suited hands lie above the diagonal. Choose another seat to pick cards."));

const shapes = (contents) =>
  ["Suits", "Pairing"].map((name) =>
    [h("dt", {}, name), h("dd", {}, contents[name].map(([shape, share]) => h("span", {}, `${shape} `, h("b", {}, percent(share)))))]);

export const omahaEditor = (seat, ...more) =>
  editor(seat, "Any hand. To narrow it, type: AA$ds, KQJT-T987, 15%", 1,
    h("dl", { class: seat.answer.value ? "shapes" : "shapes stale" }, seat.answer.last && shapes(seat.answer.last)),
    h("details", {},
      h("summary", {}, "How to write an Omaha range"),
      h("dl", { class: "notation" }, Object.entries(OMAHA_TERMS).map(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]))),
    more);
