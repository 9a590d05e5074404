// Numbers and bars. Every bar has its figure beside it.
import { h } from "./dom.js";

export const count = (number) => number.toLocaleString("en-US");

// Rare and nearly certain events get the digits that tell them from 0% and 100%.
export function percent(share) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  const digits = share < 0.5 ? 2 - Math.floor(Math.log10(100 * share)) : -Math.floor(Math.log10(100 - 100 * share));
  return `${(100 * share).toFixed(Math.min(Math.max(digits, 2), 8))}%`;
}

export const bar = (length, series = 0) =>
  h("div", { class: "track", "aria-hidden": true },
    length > 0 && h("div", { class: `bar series-${series}`, "--length": length }));

// Each column is [heading, cell of a row, class]. The first heads its row.
export function table(rows, columns, rowClass = () => "") {
  return h("table", {},
    h("thead", {}, h("tr", {}, columns.map(([heading, , kind]) => h("th", { scope: "col", class: kind }, heading)))),
    h("tbody", {}, rows.map((row) =>
      h("tr", { class: rowClass(row) }, columns.map(([, cell, kind], place) =>
        h(place ? "td" : "th", { scope: !place && "row", class: kind }, cell(row)))))));
}

export function chances(rows, ...moreColumns) {
  const highest = Math.max(...rows.map((row) => row.Probability));
  return table(rows, [
    ["Hand", (row) => row.Hand],
    ["", (row) => bar(row.Probability / highest), "chart"],
    ["Chance", (row) => percent(row.Probability), "number strong"],
    ...moreColumns,
  ], (row) => (row.Count ? "" : "impossible"));
}

export const fact = (label, ...value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
