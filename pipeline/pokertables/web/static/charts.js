// Tables, bars and a graph. Every bar has its figure beside it.
import { h, redraw } from "./dom.js";
import { count, percent } from "./numbers.js";

export const bar = (length, series = 0) =>
  h("div", { class: "track", "aria-hidden": true },
    length > 0 && h("div", { class: `bar series-${series}`, "--length": length }));

// From the middle, by a `length` from -1 to 1.
export const signedBar = (length) =>
  h("div", { class: "track signed", "aria-hidden": true },
    h("div", { class: length < 0 ? "bar behind" : "bar ahead", "--length": Math.abs(length) / 2 }));

// Each column is [heading, cell of a row, class], or false. The first heads its row. Where there is
// no room for the columns of class `wide`, they fold into a line beneath each row.
export function table(rows, columns, rowProperties = () => ({})) {
  const shown = columns.filter(Boolean);
  const wide = shown.filter(([, , kind]) => kind?.includes("wide"));
  const folded = (row, { onclick }) =>
    h("tr", { class: "folded", onclick },
      h("td", { colspan: shown.length - wide.length }, wide.map(([heading, cell]) => h("span", {}, `${heading} `, cell(row)))));
  return h("table", {},
    h("thead", {}, h("tr", {}, shown.map(([heading, , kind]) => h("th", { scope: "col", class: kind }, heading)))),
    h("tbody", {}, rows.map((row) => [
      h("tr", rowProperties(row), shown.map(([, cell, kind], place) =>
        h(place ? "td" : "th", { scope: !place && "row", class: kind }, cell(row)))),
      wide.length > 0 ? folded(row, rowProperties(row)) : [],
    ])));
}

export function chances(rows, ...moreColumns) {
  const highest = Math.max(...rows.map((row) => row.Probability));
  return table(rows, [
    ["Hand", (row) => row.Hand],
    ["", (row) => bar(row.Probability / highest), "chart"],
    ["Chance", (row) => percent(row.Probability), "number strong"],
    ...moreColumns,
  ], (row) => ({ class: !row.Probability && "impossible" }));
}

export const facts = (...children) => h("dl", { class: "facts" }, children);

export const fact = (label, ...value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

// Round numbers, about `wanted` steps apart, from at or below `low` to at or above `high`.
function ticks(low, high, wanted, leastStep) {
  const rough = Math.max((high - low) / wanted, leastStep);
  const step = [1, 2, 5, 10].map((each) => each * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, n) => (first + n) * step);
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 2 }).format;

let pointed = {}; // The point that a pointer or the arrow keys last reached, and the points that it is of.

// Lines from the origin through `points`, whose `across` column rises. The point that is pointed at,
// or else the last, is read out by `says`.
export function graph(label, points, across, lines, says) {
  const place = pointed.points === points ? pointed.place : points.length - 1;
  const values = lines.flatMap((line) => points.map((point) => point[line]));
  const levels = ticks(Math.min(0, ...values), Math.max(0, ...values), 6, 0.01);
  const end = points.at(-1)[across];
  const x = (value) => (100 * value) / end;
  const y = (value) => (100 * (levels.at(-1) - value)) / (levels.at(-1) - levels[0]);
  const pointAt = (to) => {
    pointed = { points, place: Math.min(Math.max(to, 0), points.length - 1) };
    redraw();
  };
  const follow = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    pointAt(points.findLastIndex((point) => x(point[across]) <= (100 * (clientX - left)) / width));
  };
  const onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    pointAt(place + step * Math.ceil(points.length / 100));
  };
  const marked = x(points[place][across]);
  const slider = { role: "slider", tabindex: 0, "aria-label": label, "aria-valuenow": marked, "aria-valuetext": says(points[place]) };
  return [
    h("div", { class: "graph", ...slider, onkeydown, onpointerdown: follow, onpointermove: follow, onmouseleave: () => pointAt(Infinity) },
      h("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        levels.map((level) => h("line", { class: level ? "level" : "zero", x1: 0, x2: 100, y1: y(level), y2: y(level) })),
        lines.map((line, series) =>
          h("polyline", { class: `line-${series}`, points: `0,${y(0)} ${points.map((point) => `${x(point[across])},${y(point[line])}`).join(" ")}` })).toReversed(),
        place < points.length - 1 && h("line", { class: "zero", x1: marked, x2: marked, y1: 0, y2: 100 })),
      levels.map((level) => h("span", { class: "up", "--at": y(level) }, compact(level).replace("-", "−"))),
      ticks(0, end, 6, 1).filter((each) => each <= end).map((each) => h("span", { class: "along", "--at": x(each) }, end < 1e4 ? count(each) : compact(each)))),
    h("p", { class: "readout" }, says(points[place])),
  ];
}
