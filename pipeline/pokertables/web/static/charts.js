// Tables and bars. Every bar has its figure beside it.
import { h } from "./dom.js";
import { percent } from "./numbers.js";

export const bar = (length, series = 0) =>
  h("div", { class: "track", "aria-hidden": true },
    length > 0 && h("div", { class: `bar series-${series}`, "--length": length }));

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
