// Grids of buttons: the deck, the 13 × 13 classes, and the next cards.
import { h, redraw } from "./dom.js";
import { wholePercent } from "./numbers.js";

const stops = new Map(); // By a grid's label, the place of the cell that Tab reaches.
const pointedAt = new Map();

// One stop for Tab, and arrow keys within. A disabled cell can be reached, so that it is read out.
export function arrowGrid(label, properties, cells) {
  const stop = Math.min(stops.get(label) ?? 0, cells.length - 1);
  const onkeydown = (event) => {
    const all = [...event.currentTarget.children];
    const column = all.filter((cell) => cell.offsetLeft === event.target.offsetLeft);
    const move = { ArrowLeft: [all, -1], ArrowRight: [all, 1], ArrowUp: [column, -1], ArrowDown: [column, 1] }[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return; // Those are the browser's.
    event.preventDefault();
    const [line, step] = move;
    const next = line[line.indexOf(event.target) + step];
    if (!next) return;
    stops.set(label, all.indexOf(next));
    next.focus();
    redraw();
  };
  return h("div", { role: "group", "aria-label": `${label}; use the arrow keys`, onkeydown, ...properties },
    cells.map((cell, place) => ({ ...cell, properties: { type: "button", ...cell.properties, tabindex: place === stop ? 0 : -1 } })));
}

// A cell has room for a rounded figure. Its whole sentence is read out beneath the grid, for the cell
// that the mouse, a finger or the keyboard last reached. Each cell is {key, name, says}, with
// a `figure` and a `tone` from -1 to 1 if it has a colour.
export function readGrid(label, kind, cells, hint) {
  const point = (key) => () => {
    if (pointedAt.get(label) === key) return;
    pointedAt.set(label, key);
    redraw();
  };
  const pointed = cells.find((cell) => cell.key === pointedAt.get(label));
  return [
    arrowGrid(label, { class: `grid ${kind}` }, cells.map(({ key, name = key, says, figure, tone, marks = "", onclick, ...more }) =>
      h("button", {
        "data-key": key,
        class: `${tone === undefined ? "" : tone < 0 ? "behind" : "ahead"} ${marks}`,
        "--heat": tone === undefined ? undefined : Math.min(Math.abs(tone), 1) ** 0.75,
        "aria-label": says,
        onfocus: point(key),
        onmousemove: point(key),
        onclick: () => (point(key)(), onclick?.()),
        ...more,
      }, h("b", {}, name), h("span", {}, figure)))),
    h("p", { class: pointed ? "readout" : "readout note" }, pointed?.says ?? hint),
  ];
}

export const equityCell = (equity) => equity !== undefined && { figure: wholePercent(equity), tone: (equity - 0.5) / 0.35 };

export const heatLegend = (least = "15% or less", most = "85% or more") =>
  h("p", { class: "legend" }, least, h("span", { class: "ramp" }), most);
