// Starting hands: the 13 × 13 grid as a heat map of equity.
import { chances, fact, percent } from "./charts.js";
import { arrowGrid, button, h, note, panel } from "./dom.js";

export const title = "Starting hands";

function cell(row, picked, change) {
  const isPicked = row.Class === picked?.Class;
  return h("button", {
    type: "button",
    class: row.Equity < 0.5 ? "behind" : "ahead",
    "--heat": Math.min(Math.abs(row.Equity - 0.5) / 0.35, 1) ** 0.75,
    "data-key": row.Class,
    "aria-pressed": isPicked,
    "aria-label": `${picked ? `${picked.Class} against ` : ""}${row.Class}: ${percent(row.Equity)}`,
    title: percent(row.Equity),
    onclick: () => change({ class: isPicked ? "" : row.Class }),
  }, h("b", {}, row.Class), h("span", {}, Math.round(100 * row.Equity)));
}

export async function show({ state, change, get, controls, results }) {
  const { rows, picked, odds } = await get("starting-hands", { class: state.get("class") ?? "" });
  controls(panel(picked ? `Equity (%) of ${picked.Class} against each hand` : "Equity (%) against a random hand",
    arrowGrid(h("div", { class: "heat" }, rows.map((row) => cell(row, picked, change))), "Starting hands"),
    h("p", { class: "legend" }, "15% or less", h("span", { class: "ramp" }), "85% or more")));
  results(picked
    ? panel(picked.Class,
      h("div", { class: "toolbar" },
        h("dl", { class: "facts" }, fact("Equity against a random hand", percent(picked.Equity))),
        button("Show all hands", () => change({ class: "" }))),
      h("h3", {}, "What it becomes by the river"),
      chances(odds))
    : panel("Pick a hand",
      h("p", {}, "Pick a hand in the grid to see it against every other, and what it becomes by the river."),
      note("Equity is the share of the pot that a hand wins over every possible board, with a tie as half. " +
        "Pairs lie on the diagonal, suited hands (s) above it, and offsuit hands (o) below.")));
}
